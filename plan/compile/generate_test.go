package compile_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
)

// grammar gives the choices for each <symbol>. Those before the blank line do not recur.
var grammar = map[string]string{
	"n": `tiny; i; u; big; ubig; price; rate; mid; wide; x; f; price; i; 0; 1; 2; 3; -7; 100; 0.5; -2.25; 1.000; 2.5e0; NULL; s; e; yr; day

		(<n> + <n>); (<n> - <n>); (<n> * <n>); (<n> / <n>); (<n> / <n>); (<n> DIV <n>); (<n> % <n>); (- <n>); ABS(<n>); SIGN(<n>);
		ROUND(<n>); ROUND(<n>, <places>); TRUNCATE(<n>, <places>); FLOOR(<n>); CEIL(<n>); <p>;
		IF(<p>, <n>, <n>); COALESCE(<n>, <n>); NULLIF(<n>, <n>); CASE <v> WHEN <v> THEN <n> WHEN <v> THEN <n> END;
		GREATEST(<m>, <m>); LEAST(<m>, <m>, <m>); INTERVAL(<m>, 0, 2.5, 100); CAST(<v> AS SIGNED); CAST(<v> AS UNSIGNED);
		CAST(<v> AS DECIMAL(12,3)); CAST(<v> AS DECIMAL(38,10)); CAST(<v> AS DOUBLE); (<m> <bit> <m>); (~ <m>); BIT_COUNT(<m>);
		<math>(<n>); POW(<n>, <n>); ATAN(<n>, <n>); LOG(<n>, <n>)`,
	"m": `tiny; i; u; big; ubig; price; rate; mid; wide; x; 0; 3; -7; 2.5

		(<m> / <m>); (<m> + <m>); ROUND(<m>, <places>)`,
	"t": `s; s; sb; raw; e; 'a'; 'B'; '10'; ''; 'SS'

		CAST(<v> AS CHAR); CAST(<v> AS CHAR(2)); CAST(<v> AS BINARY(3)); IF(<p>, <t>, <v>); COALESCE(<t>, <v>); NULLIF(<t>, <t>);
		GREATEST(<t>, <t>); LEAST(<t>, <t>); (s COLLATE utf8mb4_0900_as_cs); BINARY <t>`,
	"d": `day; moment; DATE '2024-02-29'; TIMESTAMP '2024-02-29 12:00:00'

		CAST(<d> AS DATE); CAST(<d> AS DATETIME); COALESCE(<d>, <d>); GREATEST(<d>, <d>); IF(<p>, <d>, <d>)`,
	"p": `(i > 0); (s = 'a'); (price IS NULL); TRUE; (clock > '09:00'); (day < 20240301); (yr = 24); (moment > '2024-02-29')

		(<v> <compare> <v>); (<n> <compare> <n>); (<t> <compare> <t>); (<d> <compare> <d>); (<n> BETWEEN <n> AND <n>);
		(<t> BETWEEN <t> AND <t>); (<n> IN (<n>, <n>, <n>)); (<t> NOT IN (<t>, <t>)); (<d> IN ('2024-02-29', <d>));
		(<t> LIKE <pattern>); (<n> AND <p>); (<p> OR <n>); (<p> XOR <n>); (NOT <n>); (<n> IS TRUE); (<n> IS NOT FALSE)`,
	"v":       `<n>; <n>; <t>`,
	"places":  `0; 1; 2; 5; -1; -3; tiny`,
	"compare": `=; <>; <; <=; >; >=; <=>`,
	"bit":     `&; |; ^; <<; >>`,
	"math":    `SQRT; LN; LOG10; LOG2; EXP; SIN; COS; TAN; ASIN; ACOS; ATAN; COT; DEGREES; RADIANS`,
	"pattern": `'a%'; '%B%'; '_'; 'b\_c'; '1%'; s`,
	"any":     `<n>; <n>; <n>; <t>; <p>; <p>; <d>`,
	"aggregate": `SUM(<n>); AVG(<n>); MIN(<m>); MAX(<d>); COUNT(<v>); COUNT(DISTINCT <v>, <v>); SUM(DISTINCT <m>); BIT_XOR(<m>); BIT_AND(<m>);
		GROUP_CONCAT(<v> ORDER BY <v> DESC, id); GROUP_CONCAT(DISTINCT price, i ORDER BY price DESC, i); SUM(<m> * <m>); SUM(<m> - <m> * <m>)`,
}

var symbol = regexp.MustCompile(`<[a-z]+>`)

// generate returns SQL for a symbol, with calls nested at most depth deep.
func generate(random *rand.Rand, name string, depth int) string {
	choices, nested, recurs := strings.Cut(grammar[name], "\n\n")
	if recurs && depth > 0 && random.IntN(8) > 0 {
		choices, depth = nested, random.IntN(depth)
	}
	all := strings.Split(choices, ";")
	return symbol.ReplaceAllStringFunc(strings.TrimSpace(all[random.IntN(len(all))]), func(inner string) string {
		return generate(random, strings.Trim(inner, "<>"), depth)
	})
}
