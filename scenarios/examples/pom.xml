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
  <artifactId>harrier-examples</artifactId>
  <name>Harrier examples</name>
  <description>Prepares and lints the example services, and runs scenarios against them.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <python.folder>${project.basedir}/python-payments</python.folder>
    <python.bin>${python.folder}/.venv/bin</python.bin>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.harrier</groupId>
      <artifactId>harrier-scenarios</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- Only so that its jar is built first. -->
    <dependency>
      <groupId>com.example</groupId>
      <artifactId>spring-stock</artifactId>
      <version>1.0</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>python-venv</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <workingDirectory>${python.folder}</workingDirectory>
              <executable>python3</executable>
              <commandlineArgs>-m venv .venv</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>python-install</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <workingDirectory>${python.folder}</workingDirectory>
              <executable>${python.bin}/pip</executable>
              <commandlineArgs>install --quiet --disable-pip-version-check -r requirements-dev.txt</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>python-format</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <workingDirectory>${python.folder}</workingDirectory>
              <executable>${python.bin}/ruff</executable>
              <commandlineArgs>format --check . ../first-verdict</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>python-lint</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <workingDirectory>${python.folder}</workingDirectory>
              <executable>${python.bin}/ruff</executable>
              <commandlineArgs>check --config pyproject.toml . ../first-verdict</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>python-types</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <workingDirectory>${python.folder}</workingDirectory>
              <executable>${python.bin}/mypy</executable>
              <commandlineArgs>. ../first-verdict</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>node-install</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <workingDirectory>${project.basedir}/node-shipping</workingDirectory>
              <executable>npm</executable>
              <commandlineArgs>install --no-audit --no-fund</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>node-lint</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <workingDirectory>${project.basedir}/node-shipping</workingDirectory>
              <executable>npm</executable>
              <commandlineArgs>run lint</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
