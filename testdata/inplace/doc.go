// Package inplace tests, over the wire and on real HBase, the reading of tables that other writers laid out.
package inplace
