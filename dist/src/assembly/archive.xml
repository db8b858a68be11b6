<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <!-- Nearly all of it is jars, which are compressed already. -->
    <format>tar</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>../cli/target/lib</directory>
      <outputDirectory>lib</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>docs/**</include>
        <include>events/**</include>
        <include>examples/**</include>
        <include>template.yaml</include>
        <!-- Where the template looks for it. -->
        <include>functions/aws/target/idlewind-function.zip</include>
      </includes>
      <excludes>
        <exclude>**/.idlewind/**</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>idlewind</include>
        <include>infra/localstack</include>
        <include>infra/python-layer</include>
      </includes>
      <fileMode>0755</fileMode>
    </fileSet>
  </fileSets>
</assembly>
