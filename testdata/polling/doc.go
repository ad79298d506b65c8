// Package polling tests sources FROM HTTP and FROM MYSQL through a server. The database polled is a second Bourse and,
// with the tag services, the real MySQL at BOURSE_MYSQLD.
package polling
