<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- An id is a domain, reversed. The project has none, and nobody can own one under "local". -->
  <id>local.ortholap.ortholap</id>
  <name>Ortholap</name>
  <summary>Top-down driving on real maps, at true scale and true speed</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND ODbL-1.0</project_license>
  <description>
    <p>
      Ortholap is a driving game on real maps. The ground turns under the car, and distances, speeds and lap times are
      true, so you can learn a circuit before you watch the race on it.
    </p>
    <ul>
      <li>Learn 40 courses with a guide and a coach</li>
      <li>Race a weekend or a season with tyres, stops and rain, alone or with a friend</li>
      <li>Click a route through your own streets, and race there</li>
      <li>Compare the laps from your own data logger</li>
      <li>Play with no network</li>
    </ul>
  </description>
  <launchable type="desktop-id">ortholap.desktop</launchable>
  <provides>
    <binary>ortholap</binary>
    <binary>ortholap-course</binary>
    <binary>ortholap-lap</binary>
    <binary>ortholap-prefetch</binary>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>gamepad</control>
    <control>touch</control>
  </supports>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2026-12-31"/>
  </releases>
</component>
