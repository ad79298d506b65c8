<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>bourse</groupId>
  <artifactId>clients</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <!-- Named as artifacts to copy, since a project cannot depend on two versions of one. -->
        <configuration>
          <outputDirectory>${jars}</outputDirectory>
          <artifactItems>
            <item><groupId>com.mysql</groupId><artifactId>mysql-connector-j</artifactId><version>8.4.0</version></item>
            <item><groupId>com.mysql</groupId><artifactId>mysql-connector-j</artifactId><version>26.10.0</version></item>
            <item><groupId>org.mariadb.jdbc</groupId><artifactId>mariadb-java-client</artifactId><version>3.5.11</version></item>
          </artifactItems>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
