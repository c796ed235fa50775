<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.harrier</groupId>
    <artifactId>harrier-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>harrier-consumer</artifactId>
  <name>Harrier consumer library</name>

  <dependencies>
    <dependency>
      <groupId>com.rabbitmq</groupId>
      <artifactId>amqp-client</artifactId>
      <exclusions>
        <!-- The library uses the client's blocking sockets. -->
        <exclusion>
          <groupId>io.netty</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>redis.clients</groupId>
      <artifactId>jedis</artifactId>
      <exclusions>
        <!-- For Redis's JSON commands, which the library does not use. -->
        <exclusion>
          <groupId>com.google.code.gson</groupId>
          <artifactId>gson</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.json</groupId>
          <artifactId>json</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <version>1.18.0</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.harrier</groupId>
      <artifactId>harrier-harness</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mariadb.jdbc</groupId>
      <artifactId>mariadb-java-client</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Mutates the settle and lifecycle logic. Narrow it with -DtargetClasses and
         -DfailWhenNoMutations=false. -->
    <profile>
      <id>mutation</id>
      <properties>
        <internal>dev.harrier.consumer.internal</internal>
        <targetClasses>${internal}.work.*,${internal}.lifecycle.*,${internal}.retry.Retries*</targetClasses>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <configuration>
              <skip>false</skip>
              <!-- These need no server, and mostly wait. -->
              <targetTests>${internal}.work.*Test,${internal}.lifecycle.*Test</targetTests>
              <threads>4</threads>
              <!-- They only count, and choose a prefetch. -->
              <excludedClasses>${internal}.work.WorkStats,${internal}.lifecycle.PrefetchRule</excludedClasses>
              <jvmArgs>
                <jvmArg>-Dharrier.test.patienceMillis=1500</jvmArg>
                <jvmArg>-Djunit.jupiter.execution.parallel.enabled=false</jvmArg>
                <jvmArg>-Dorg.slf4j.simpleLogger.defaultLogLevel=off</jvmArg>
              </jvmArgs>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
