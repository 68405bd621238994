<!-- RocketMQ's client has a logger of its own, which would write files under the home folder. -->
<configuration>
  <root level="OFF"/>
</configuration>
