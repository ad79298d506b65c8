package compile_test

import (
	"strings"
	"testing"

	"bourse/plan"
	"bourse/query/bind"
	"bourse/query/syntax"
)

// callsWithForms are calls that DuckDB computes for some type of argument. Each is tried with ? as each of columns.
var callsWithForms = []struct{ columns, calls string }{
	{"s sb raw e price day", `LEFT(?, tiny); RIGHT(?, big); SUBSTRING(?, tiny); SUBSTRING(?, 2, tiny); SUBSTRING(?, big, ubig); SUBSTRING(?, -2, 1);
		TRIM(?); LTRIM(?); RTRIM(?); TRIM(LEADING 'a' FROM ?); CONCAT(?, s, i); CONCAT(id, '$1', ?); CONCAT_WS(?, s, NULL, i); UPPER(?); LOWER(?);
		REPLACE(?, s, 'xy'); LENGTH(?); BIT_LENGTH(?); CHAR_LENGTH(?); LOCATE(s, ?); HEX(?); MD5(?); SHA1(?); SHA2(?, 256)`},
	{"day moment", `DATE(?); TIME(?); YEAR(?); QUARTER(?); MONTH(?); DAY(?); DAYOFYEAR(?); DAYOFWEEK(?); WEEKDAY(?); DAYNAME(?); MONTHNAME(?);
		WEEKOFYEAR(?); YEARWEEK(?, 1); EXTRACT(YEAR_MONTH FROM ?); EXTRACT(DAY_MICROSECOND FROM ?); TO_DAYS(?); TO_SECONDS(?); LAST_DAY(?);
		? + INTERVAL i DAY; ? - INTERVAL big WEEK; ? + INTERVAL i MONTH; ? - INTERVAL tiny YEAR; ? + INTERVAL i MINUTE; ? + INTERVAL price SECOND;
		ADDTIME(?, clock); DATEDIFF(?, moment); TIMESTAMPDIFF(HOUR, ?, moment); UNIX_TIMESTAMP(?); CONVERT_TZ(?, '+05:30', '-08:00');
		DATE_FORMAT(?, '%Y %y %m %c %M %b %d %e %j %W %a %w %H %k %h %l %i %s %f %p %T %r %% $1')`},
	{"moment clock", `HOUR(?); MINUTE(?); SECOND(?); MICROSECOND(?); TIME_TO_SEC(?); EXTRACT(HOUR_SECOND FROM ?)`},
	{"tiny i u big ubig price", `FROM_UNIXTIME(?); FROM_DAYS(?); FROM_DAYS(739000 + ? % 100); SEC_TO_TIME(?)`},
}

func TestTextAndDateFormsAgreeWithKernels(t *testing.T) {
	f := newFixture(t)
	scan, _ := f.Scan(f.table)
	scope := f.binder().NewScope(bind.NewSource(f.table, plan.Exprs(scan.Columns)))
	for _, group := range callsWithForms {
		for call := range strings.SplitSeq(group.calls, ";") {
			for column := range strings.FieldsSeq(group.columns) {
				text := strings.ReplaceAll(strings.TrimSpace(call), "?", column)
				parsed, err := syntax.ParseExpr(text, syntax.ModeOf(""))
				check(t, err)
				e, err := scope.Expr(parsed)
				check(t, err)
				if !f.agree(t, text, e) {
					t.Errorf("%s fails on every row", text)
				}
			}
		}
	}
}
