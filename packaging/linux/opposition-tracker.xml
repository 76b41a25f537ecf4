<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-opposition-campaign">
    <comment>Opposition Tracker campaign</comment>
    <comment xml:lang="fr">Campagne Opposition Tracker</comment>
    <icon name="opposition-tracker"/>
    <glob pattern="*.opposition"/>
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="MEGA"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
