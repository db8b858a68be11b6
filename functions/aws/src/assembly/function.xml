<?xml version="1.0" encoding="UTF-8"?>
<!-- Lambda puts lib/*.jar on the class path, so nothing needs unpacking or merging. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>function</id>
  <formats>
    <format>zip</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </dependencySet>
  </dependencySets>
</assembly>
