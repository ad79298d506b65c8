// Package collation says when two texts are equal and which sorts first, as MySQL's collations do.
package collation

// Name is a collation's MySQL name. The empty name is the default.
type Name string

// The collations that Bourse compares by.
const (
	Default Name = "utf8mb4_0900_ai_ci"
	Bytes   Name = "utf8mb4_0900_bin"
	Bin     Name = "utf8mb4_bin"
)
