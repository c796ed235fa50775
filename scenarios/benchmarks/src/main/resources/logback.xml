<!-- PerfTest's main class needs Logback, so the benchmarks use it too. -->
<configuration>
  <appender name="errors" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level %logger: %message%n</pattern>
    </encoder>
  </appender>
  <root level="error">
    <appender-ref ref="errors"/>
  </root>
</configuration>
