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

  <artifactId>lincheck-tests</artifactId>
  <description>Lincheck's model checking of the pools.</description>

  <dependencies>
    <dependency>
      <groupId>dev.poolcheck</groupId>
      <artifactId>pool</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.poolcheck</groupId>
      <artifactId>contract</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.poolcheck</groupId>
      <artifactId>flaws</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The tests are too short to benefit from the C2 compiler. -->
          <argLine>-XX:+EnableDynamicAgentLoading -XX:TieredStopAtLevel=1</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
