// Package statements checks on random ledgers that the financial statements tie out, and agree with plain sums of the lines.
package statements
