// Package namespaces tests databases with ENGINE=HBASE on real HBase, in a namespace that HBase's Java client fills.
// It runs under `make test-services`.
package namespaces
