// Package kafka tests sources FROM KAFKA through a server: on franz-go's fake cluster and, with the tag services, on
// the real one at BOURSE_KAFKA.
package kafka
