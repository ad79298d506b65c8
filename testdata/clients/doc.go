// Package clients tests the server from real clients: the mysql command and Connector/J. The tests carry the build
// tag `services`. They need Java and Maven, and try both the mysql on the PATH and the one at BOURSE_MYSQL, if it is set.
package clients
