// Package clients tests the server from real clients: the mysql and mariadb commands, mysqldump, three JDBC
// drivers, go-sql-driver, PyMySQL and SQLAlchemy. The tests carry the build tag `services`, and need:
//
//   - Java and Maven
//   - Debian's mariadb-client, python3-pymysql and python3-sqlalchemy
//   - MySQL 8.4's mysqld at BOURSE_MYSQLD, with mysql and mysqldump beside it
//   - HBase at BOURSE_HBASE
package clients
