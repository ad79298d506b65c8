//go:build services

package inplace

import "bourse/sqlerr"

func (f *fixture) testEmptyRequiredCells() {
	f.Exec(f.create("required", "k VARCHAR(9) PRIMARY KEY, v VARCHAR(9) NOT NULL, b VARBINARY(9) NOT NULL, c CHAR(2) NOT NULL, o VARCHAR(9)",
		"encoding=phoenix&family=p"), "INSERT INTO required VALUES ('k', 'v', 'b', '', '')")
	for _, statement := range []string{
		"INSERT INTO required VALUES ('l', '', 'b', 'c', 'o')", "REPLACE INTO required VALUES ('k', '', 'b', 'c', 'o')",
		"UPDATE required SET v = ''", "UPDATE required SET b = ''", "UPDATE IGNORE required SET v = NULL",
	} {
		f.Fails(statement, sqlerr.NullInRequired)
	}
	f.refuses("UPDATE required SET o = X'6100000001'", "ARRAY")
	f.Expect("SELECT * FROM required", "k|v|b||NULL")
	f.Exec(f.create("sets", "k VARCHAR(9) PRIMARY KEY, v VARCHAR(9) NOT NULL, s SET('a') NOT NULL", "columns=p:v,p:s"), "INSERT INTO sets VALUES ('m', '', 'a')")
	f.Fails("UPDATE sets SET s = ''", sqlerr.NullInRequired)
	f.Expect("SELECT * FROM sets", "m||a")
}

func (f *fixture) testMovedCellsKeepTheirBytes() {
	f.put("1", "p:price", "1.005")
	f.put("1", "p:qty", "007")
	f.put("1", "tags:a", "\xFF")
	f.put("2", "p:price", "n/a")
	f.put("3", "p:price", "2.5")
	f.put("3", "p:qty", "3")
	f.Exec(f.create("moving", "k INT PRIMARY KEY, price DECIMAL(9,2), qty INT, tags JSON", "columns=p:price,p:qty,tags:&undecodable=null"),
		f.create("spellings", "k INT PRIMARY KEY, price TEXT, qty TEXT, a BLOB", "columns=p:price,p:qty,tags:a"))
	const stored = "SELECT k, price, qty, HEX(a) FROM spellings ORDER BY k"
	f.Exec("UPDATE moving SET k = k + 1 ORDER BY k DESC")
	f.Expect(stored, "2|1.005|007|FF\n3|n/a|NULL|NULL\n4|2.5|3|NULL")
	f.Exec("UPDATE moving SET qty = 1 WHERE k = 3", "UPDATE moving SET k = 9, price = NULL, qty = 4 WHERE k = 4",
		"INSERT INTO moving (k, qty) VALUES (2, 0) ON DUPLICATE KEY UPDATE k = 1")
	f.Expect(stored, "1|1.005|007|FF\n3|n/a|1|NULL\n9|NULL|4|NULL")
	f.Exec("INSERT INTO moving (k, qty) VALUES (1, 0), (5, 0), (3, 0) ON DUPLICATE KEY UPDATE k = k + 10")
	f.Expect(stored, "5|NULL|0|NULL\n9|NULL|4|NULL\n11|1.005|007|FF\n13|n/a|1|NULL")

	// A refusal comes before the first write.
	f.put("13", "tags:other", "x")
	f.Exec(f.create("prefixed", "k INT PRIMARY KEY, qty INT, tags JSON", "columns=p:qty,tags:a.*&undecodable=null"))
	f.refuses("UPDATE prefixed SET k = k + 100", "would stay")
	f.refuses("UPDATE moving SET k = k + 100, qty = NULL", "no row without a cell")
	f.Expect("SELECT GROUP_CONCAT(k ORDER BY k) FROM spellings", "5,9,11,13")
}
