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

  <artifactId>flaws</artifactId>
  <description>The pools as published, and one patched pool for each flaw.</description>

  <properties>
    <patched.sources>${project.build.directory}/generated-sources/patched</patched.sources>
  </properties>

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
      <artifactId>patcher</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>apply-patches</id>
            <phase>generate-sources</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.poolcheck.patcher.Patcher</mainClass>
              <arguments>
                <argument>${project.basedir}/catalog</argument>
                <argument>${project.basedir}/../pool/src/main/java</argument>
                <argument>${project.build.sourceDirectory}</argument>
                <argument>${patched.sources}</argument>
                <argument>${project.build.outputDirectory}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <!-- The patched pools have deliberate bugs, so they are compiled separately, without the linter. -->
          <execution>
            <id>compile-patched</id>
            <phase>compile</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <compileSourceRoots>
                <root>${patched.sources}</root>
              </compileSourceRoots>
              <proc>none</proc>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
