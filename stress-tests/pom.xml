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

  <artifactId>stress-tests</artifactId>
  <description>The written jcstress tests of the pools.</description>

  <dependencies>
    <dependency>
      <groupId>dev.poolcheck</groupId>
      <artifactId>pool</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.poolcheck</groupId>
      <artifactId>stress</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.poolcheck</groupId>
      <artifactId>flaws</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jcstress</groupId>
      <artifactId>jcstress-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <!-- For jcstress's own command line. No module depends on this jar. -->
          <execution>
            <id>test-list</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>test-list</classifier>
              <includes>
                <include>META-INF/TestList</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
