<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.hermes</groupId>
    <artifactId>hermes-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>hermes-e2e</artifactId>
  <description>Black-box tests of the built distribution, as processes and in a cluster.</description>

  <properties>
    <excludedGroups>cluster,timing</excludedGroups>
    <!-- AllBrokersTest runs these. It takes longest, and so goes first. -->
    <surefire.excludes>**/brokers/*,**/*$*</surefire.excludes>
    <surefire.runOrder>alphabetical</surefire.runOrder>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.hermes</groupId>
      <artifactId>hermes-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.hermes</groupId>
      <artifactId>hermes-client</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- The Spring example is built on these two, so they must be packaged first. -->
    <dependency>
      <groupId>io.hermes</groupId>
      <artifactId>hermes-client-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.hermes</groupId>
      <artifactId>hermes-spring-boot-starter</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.hermes</groupId>
      <artifactId>hermes-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.hermes</groupId>
      <artifactId>hermes-testkit-brokers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-suite</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mariadb.jdbc</groupId>
      <artifactId>mariadb-java-client</artifactId>
      <version>3.5.11</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-jdbc</artifactId>
      <version>7.0.11</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-context</artifactId>
      <version>7.0.11</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>no.nav.security</groupId>
      <artifactId>mock-oauth2-server</artifactId>
      <version>6.0.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The tests start the distribution hundreds of times, which its class archive makes quicker. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <phase>process-test-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${maven.multiModuleProjectDirectory}/cli/target/hermes/hermes/bin/hermes-prepare</executable>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Runs only the tests that need a cluster, against the one that KUBECONFIG names. -->
    <profile>
      <id>cluster</id>
      <properties>
        <!-- These tests share one installation. -->
        <forkCount>1</forkCount>
        <groups>cluster</groups>
        <excludedGroups>timing</excludedGroups>
      </properties>
    </profile>
  </profiles>
</project>
