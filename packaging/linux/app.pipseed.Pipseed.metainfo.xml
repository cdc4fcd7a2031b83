<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.pipseed.Pipseed</id>
  <name>Pipseed</name>
  <summary>Play Ayò and dominoes alone or with friends</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT OR Apache-2.0</project_license>
  <description>
    <p>
      Play Ayò, the Yorùbá sowing game, and dominoes: on one device, against the computer, or with friends over
      an encrypted connection. Stop at any moment and carry on later. There are no adverts and no accounts.
    </p>
    <ul>
      <li>Jerin, Oware Abapa and Ayoayo; Draw, Block, All Fives and Partnership</li>
      <li>A computer that never sees your tiles, and deals that every player can verify</li>
      <li>Lessons, hints, game reviews and puzzles</li>
    </ul>
  </description>
  <launchable type="desktop-id">app.pipseed.Pipseed.desktop</launchable>
  <provides>
    <binary>pipseed</binary>
    <binary>pipseed-cli</binary>
    <mediatype>application/x-oware-ogn</mediatype>
    <mediatype>x-scheme-handler/pipseed</mediatype>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
    <control>touch</control>
  </supports>
  <requires>
    <display_length compare="ge">320</display_length>
  </requires>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
