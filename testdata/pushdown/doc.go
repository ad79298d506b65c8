// Package pushdown tests, over the wire and on real HBase, that reading less of a table changes no answer, and that
// less is read.
package pushdown
