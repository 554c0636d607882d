<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.poolcheck</groupId>
    <artifactId>poolcheck</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>explorer</artifactId>
  <description>A seeded scheduler with a virtual clock.</description>

  <dependencies>
    <dependency>
      <groupId>dev.poolcheck</groupId>
      <artifactId>contract</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
    </dependency>
  </dependencies>
</project>
