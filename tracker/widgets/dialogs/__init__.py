"""Windows for preparing, and for looking things up. Each is loaded when first opened."""
