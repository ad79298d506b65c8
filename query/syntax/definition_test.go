package syntax

import (
	"testing"

	"bourse/sqlerr"
)

func TestCutDefinitionsFailWithANumber(t *testing.T) {
	for _, text := range []string{
		"CREATE TEMPORARY TABLE IF NOT EXISTS d.t (a INT(3) UNSIGNED DEFAULT -1 CHECK (a > 0), b ENUM('x') CHARSET latin1 BINARY, " +
			"c DATETIME(2) DEFAULT NOW(2) ON UPDATE NOW(2), d FLOAT(9) AS (a + 1) STORED, CONSTRAINT k UNIQUE KEY (b(1) DESC) COMMENT 'x', " +
			"FOREIGN KEY (a) REFERENCES p (a) ON DELETE SET NULL) ENGINE=x, AUTO_INCREMENT=3 IGNORE AS SELECT 1",
		"ALTER TABLE t ADD (a INT, KEY (a)), CHANGE b c TEXT(9) AFTER a, DROP CHECK k, ALTER c SET DEFAULT (1), RENAME KEY a TO b, CONVERT TO CHARSET ascii",
		"CREATE OR REPLACE ALGORITHM=MERGE DEFINER='a'@'b' SQL SECURITY INVOKER VIEW v (a) AS SELECT 1",
		"CREATE SOURCE s INTO t FROM FILES WITH (path='x', header=TRUE, skip=1)",
		"CREATE UNIQUE INDEX i USING BTREE ON t (a) LOCK=NONE",
		"RENAME TABLE a TO b, c TO d",
	} {
		if _, err := Parse(text, Mode{}); err != nil {
			t.Errorf("%s: %v", text, err)
		}
		for cut := range len(text) {
			for _, damaged := range []string{text[:cut], text[:cut] + text[cut+1:]} {
				if _, err := Parse(damaged, Mode{}); err != nil && sqlerr.CodeOf(err) == sqlerr.Unknown {
					t.Errorf("%s: %v", damaged, err)
				}
			}
		}
	}
}
