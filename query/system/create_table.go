package system

import (
	"fmt"
	"strings"

	"bourse/catalog"
	"bourse/plan/value"
)

// createTable returns the text of SHOW CREATE TABLE. Tools parse it, so it follows MySQL's to the character.
func (t subject) createTable() string {
	q := t.session.quoter()
	lines := append(mapped(t.Visible(), t.columnDefinition), mapped(t.keys(), t.keyDefinition)...)
	for _, c := range t.Checks {
		lines = append(lines, fmt.Sprintf("CONSTRAINT %s CHECK (%s)%s", q.name(c.Name), c.Expr, pick(c.NotEnforced, " /*!80016 NOT ENFORCED */", "")))
	}
	return fmt.Sprintf("CREATE %sTABLE %s (\n  %s\n) %s", pick(t.Temporary, "TEMPORARY ", ""), q.name(t.Name), strings.Join(lines, ",\n  "), t.options())
}

// clauses is words with spaces between them.
type clauses []string

func (c *clauses) addIf(condition bool, clause string) {
	if condition {
		*c = append(*c, clause)
	}
}

func (c clauses) String() string { return strings.Join(c, " ") }

func (t subject) columnDefinition(c catalog.Column) string {
	words := clauses{t.session.quoter().name(c.Name), c.Type.String()}
	if own := orDefault(c.Type.Collation); c.Type.IsText() {
		differs := own != orDefault(t.Collation)
		words.addIf(differs, "CHARACTER SET "+own.Charset())
		words.addIf(differs || !isPrimary(own), "COLLATE "+string(own))
	}
	words.addIf(c.Generated != "", fmt.Sprintf("GENERATED ALWAYS AS (%s) %s", c.Generated, pick(c.Virtual, "VIRTUAL", "STORED")))
	words.addIf(c.NotNull, "NOT NULL")
	words.addIf(!c.NotNull && c.Type.Kind == value.Timestamp, "NULL")
	words.addIf(c.Default != "", "DEFAULT "+c.Default)
	words.addIf(c.Default == "" && !c.NotNull && c.Generated == "" && !c.AutoIncrement && c.Type.Layout != value.Large, "DEFAULT NULL")
	words.addIf(c.OnUpdateNow, "ON UPDATE "+currentTimestamp(c.Type))
	words.addIf(c.AutoIncrement, "AUTO_INCREMENT")
	words.addIf(c.Comment != "", "COMMENT "+quoteText(c.Comment))
	return words.String()
}

func (t subject) keyDefinition(k catalog.Key) string {
	q := t.session.quoter()
	parts := mapped(k.Parts, func(p catalog.KeyPart) string {
		return q.name(t.Columns[p.Column].Name) + pick(p.Prefix != 0, fmt.Sprintf("(%d)", p.Prefix), "") + pick(p.Descending, " DESC", "")
	})
	head := pick(k.Unique, "UNIQUE KEY ", "KEY ") + q.name(k.Name)
	return fmt.Sprintf("%s (%s)", pick(k.Name == catalog.PrimaryKeyName, "PRIMARY KEY", head), strings.Join(parts, ","))
}

func (t subject) options() string {
	words := clauses{"ENGINE=" + engineOf(t.Table)}
	if t.hasAutoIncrement() {
		_, next := t.world.statistics(t.Table)
		words.addIf(next > 1, fmt.Sprintf("AUTO_INCREMENT=%d", next))
	}
	c := orDefault(t.Collation)
	words = append(words, "DEFAULT CHARSET="+c.Charset())
	words.addIf(needsNaming(c), "COLLATE="+string(c))
	words.addIf(t.Comment != "", "COMMENT="+quoteText(t.Comment))
	words.addIf(t.Connection != "", "CONNECTION="+quoteText(t.Connection))
	if t.Retention != nil {
		words = append(words, t.retentionOption())
	}
	return words.String()
}
