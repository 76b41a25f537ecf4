"""The players' web page. It is given public types only, and has no way to reach the campaign."""
