// Generate writes the weight tables into the current directory, from the MySQL 8.4 whose DSN is its argument.
package main

import (
	"compress/gzip"
	"database/sql"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	_ "github.com/go-sql-driver/mysql"

	"bourse/plan/collation/weights"
)

// levelCounts lists the collations to read.
var levelCounts = map[string]int{
	"utf8mb4_0900_as_cs": 3, "utf8mb4_general_ci": 1, "utf8mb4_unicode_ci": 1, "utf8mb4_unicode_520_ci": 1,
	"latin1_bin": 1, "latin1_general_ci": 1, "latin1_swedish_ci": 1, "ascii_general_ci": 1,
}

// everyWeight lists each code point but the surrogates, whether the character set lacks it, and its weights.
const everyWeight = `
WITH RECURSIVE low (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM low WHERE n < 255),
points (n) AS (SELECT a.n * 65536 + b.n * 256 + c.n FROM low a, low b, low c WHERE a.n <= 16),
texts (n, s) AS (SELECT n, CONVERT(CHAR(n USING utf32) USING %s) FROM points WHERE n NOT BETWEEN 55296 AND 57343)
SELECT n, n <> 63 AND HEX(s) = '3F', WEIGHT_STRING(s COLLATE %s) FROM texts ORDER BY n`

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate 'user:password@tcp(host:port)/'")
	}
	db, err := sql.Open("mysql", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for collation := range levelCounts {
		levels, err := readLevels(db, collation)
		if err == nil {
			err = write(collation, levels)
		}
		if err != nil {
			log.Fatalf("%s: %v", collation, err)
		}
	}
}

func readLevels(db *sql.DB, collation string) ([][]weights.Run, error) {
	charset, _, _ := strings.Cut(collation, "_")
	rows, err := db.Query(fmt.Sprintf(everyWeight, charset, collation))
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	levels := make([][]weights.Run, levelCounts[collation])
	for rows.Next() {
		var c rune
		var lacking bool
		var key []byte
		if err := rows.Scan(&c, &lacking, &key); err != nil {
			return nil, err
		}
		all := decode(key, charset)
		if lacking {
			// MySQL cannot hold such a character. It sorts last, and equals no other.
			all = []uint16{0x100 + uint16(c>>15), 0x8000 | uint16(c)}
		}
		for level := range levels {
			own := all
			if level < len(levels)-1 {
				end := slices.Index(all, 0)
				own, all = all[:end], all[end+1:]
			}
			levels[level] = extend(levels[level], c, own)
		}
	}
	return levels, rows.Err()
}

func decode(key []byte, charset string) []uint16 {
	if charset != "utf8mb4" {
		return []uint16{uint16(key[0])}
	}
	var all []uint16
	for pair := range slices.Chunk(key, 2) {
		all = append(all, binary.BigEndian.Uint16(pair))
	}
	return all
}

// extend adds c to the last run if it fits there, and else starts another.
func extend(runs []weights.Run, c rune, own []uint16) []weights.Run {
	if len(runs) == 0 || !absorb(&runs[len(runs)-1], c, own) {
		return append(runs, weights.Run{First: c, Weights: own})
	}
	return runs
}

func absorb(run *weights.Run, c rune, own []uint16) bool {
	last := len(own) - 1
	if len(own) != len(run.Weights) || last < 0 {
		return len(own) == len(run.Weights)
	}
	if !slices.Equal(own[:last], run.Weights[:last]) {
		return false
	}
	if c == run.First+1 && own[last] == run.Weights[last]+1 {
		run.Step = 1
	}
	return own[last] == run.Last(c)
}

func write(collation string, levels [][]weights.Run) error {
	file, err := os.Create(weights.FileName(collation))
	if err != nil {
		return err
	}
	zipped := gzip.NewWriter(file)
	return errors.Join(gob.NewEncoder(zipped).Encode(levels), zipped.Close(), file.Close())
}
