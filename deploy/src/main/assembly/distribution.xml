<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>distribution</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>src/main/distribution/bin/sluice</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>target/sluice-job.jar</source>
    </file>
    <file>
      <source>target/sluice.bash</source>
      <outputDirectory>completion</outputDirectory>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>CHANGELOG.md</include>
        <include>CONTRIBUTING.md</include>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>docs/**</include>
        <include>examples/**</include>
        <include>k8s/**</include>
      </includes>
      <excludes>
        <!-- It builds only beside the sources. -->
        <exclude>examples/java/pom.xml</exclude>
        <exclude>**/out/**</exclude>
        <exclude>**/target/**</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>src/main/distribution/lib</directory>
      <outputDirectory>lib</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>src/main/training</directory>
      <outputDirectory>lib/core/training</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>target</directory>
      <outputDirectory>lib/core</outputDirectory>
      <includes>
        <include>sluice-deploy.jar</include>
      </includes>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib/core</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <!-- Only a cluster's own processes, or a compiler, would load these. -->
      <excludes>
        <exclude>org.apache.flink:flink-rpc-akka-loader</exclude>
        <exclude>tools.profiler:async-profiler</exclude>
        <exclude>org.checkerframework:checker-qual</exclude>
        <exclude>com.google.errorprone:error_prone_annotations</exclude>
        <exclude>com.google.j2objc:j2objc-annotations</exclude>
        <exclude>com.google.guava:listenablefuture</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
