package syntax

// CreatePostingRule is CREATE POSTING RULE.
type CreatePostingRule struct {
	definition
	Name, Dataset          string
	IfNotExists, OrReplace bool
	// Clauses has the SQL text after WHERE, DEBIT, CREDIT, TAX and JOURNAL.
	Clauses map[string]string
}

// DropPostingRule is DROP POSTING RULE.
type DropPostingRule struct {
	definition
	Name     string
	IfExists bool
}

// ClosePeriod is CLOSE PERIOD or REOPEN PERIOD. Its clauses are among its Options, as entity and retained_earnings.
type ClosePeriod struct {
	definition
	Reopen  bool
	Period  string
	Options map[string]string
}
