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

  <artifactId>stress</artifactId>
  <description>Runs any scenario on real threads under jcstress.</description>

  <dependencies>
    <dependency>
      <groupId>dev.poolcheck</groupId>
      <artifactId>contract</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jcstress</groupId>
      <artifactId>jcstress-core</artifactId>
    </dependency>
  </dependencies>
</project>
