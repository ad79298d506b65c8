//go:build services

package fuzz

import "strings"

// kind is a family of expressions.
type kind string

const (
	integer  kind = "int"
	unsigned kind = "uint"
	year     kind = "year"
	bits     kind = "bits"
	decimal  kind = "dec"
	double   kind = "dbl"
	truth    kind = "bool"
	text     kind = "text"
	// collated is a text of another collation than the default.
	collated kind = "collated"
	// spelledOneWay is a text that equals no other, so that a group of them has one spelling to show.
	spelledOneWay kind = "code"
	member        kind = "member"
	bytes         kind = "bytes"
	date          kind = "date"
	datetime      kind = "datetime"
	clock         kind = "time"
	document      kind = "json"
	anything      kind = "any"
)

// families stand for one of several kinds.
var families = map[kind][]kind{
	"num":    {integer, integer, unsigned, decimal, decimal, double},
	"exact":  {integer, decimal},
	"str":    {text, text, text, collated, collated, member},
	"scalar": {integer, unsigned, double, text, collated, member, date, datetime},
	"day":    {date, datetime},
	"moment": {datetime, clock},
	anything: {integer, integer, unsigned, year, decimal, decimal, double, truth, text, text, collated, member, bytes, date, datetime, clock, document},
}

// strangers are the kinds that may stand where another is wanted.
var strangers = map[kind][]kind{
	integer:  {unsigned, decimal, double, text, truth, year, member},
	unsigned: {integer, truth},
	decimal:  {integer, unsigned, double, text, date, datetime, clock},
	double:   {integer, decimal, text, member, bytes, date, datetime, clock, document},
	truth:    {integer, decimal, double, text, date, clock},
	text:     {integer, unsigned, decimal, double, truth, collated, member, bytes, date, datetime, clock, document},
	collated: {text, integer},
	bytes:    {text, integer},
	date:     {datetime, text, integer},
	datetime: {date, text, integer},
	clock:    {datetime, text, integer, decimal},
	document: {text},
}

// plainest is what an expression of each kind shrinks to.
var plainest = map[kind]string{integer: "1", decimal: "1.5", double: "1e0", truth: "TRUE", text: "'a'"}

// choices are the constants that a function takes in one place, parted by semicolons.
var choices = map[string]string{
	"n":         "0;1;1;2;2;3;5;-1;-2;10",
	"count":     "0;1;2;3;7",
	"nth":       "1;2;3",
	"compare":   "=;=;<>;<;<=;>;>=;<=>",
	"not":       ";;NOT ",
	"sum":       "+;-",
	"dayunit":   "DAY;DAY;WEEK;MONTH;QUARTER;YEAR",
	"timeunit":  "HOUR;MINUTE;SECOND;MICROSECOND",
	"compound":  "'1-2' YEAR_MONTH;'1 2' DAY_HOUR;'-1 2:3' DAY_MINUTE;'1 02:03:04' DAY_SECOND;'1:30' HOUR_MINUTE;'2:3' MINUTE_SECOND;'1.5' SECOND_MICROSECOND;1.5 SECOND",
	"fields":    "YEAR_MONTH;DAY_HOUR;DAY_MINUTE;DAY_SECOND;HOUR_MINUTE;HOUR_SECOND;MINUTE_SECOND;SECOND_MICROSECOND;DAY_MICROSECOND",
	"datepart":  "YEAR;QUARTER;MONTH;DAY;DAYOFYEAR;DAYOFWEEK;WEEKDAY;WEEK;WEEKOFYEAR;YEARWEEK;TO_DAYS;TO_SECONDS",
	"timepart":  "HOUR;MINUTE;SECOND;MICROSECOND;TIME_TO_SEC",
	"layout":    "'%Y-%m-%d';'%Y-%m';'%d/%c/%y %H:%i:%s';'%W %M %D';'%a %b %e %j';'%x-%v %X-%V';'%U %u %w';'%r %p %l %k %h';'%T.%f';'%Y%m%d%%'",
	"clockface": "'%H:%i:%s';'%h %p';'%T.%f';'%k|%l'",
	"parsed":    "'29/02/2024', '%d/%m/%Y';'2024-1-5 7:08', '%Y-%m-%d %H:%i';'May 1, 2013', '%M %d,%Y';'31/04/2024', '%d/%m/%Y';'20240229 x', '%Y%m%d'",
	"zone":      "'+00:00';'+05:30';'-08:00';'America/New_York';'Europe/London';'Asia/Tokyo'",
	"like":      `'a%';'%E';'%p_l%';'_';'%';'';'pear';'%\\%%';'1%';'%ss%';'É%';'% '`,
	"regexp":    `'^a';'e$';'[0-9]+';'p{2}';'(a|e).';'[[:upper:]]';'\\s';'^.?$';'l+e'`,
	"path":      "'$';'$.a';'$.b';'$.b[1]';'$[0]';'$[last]';'$.c.d';'$[5]'",
	"wildpath":  "'$.*';'$[*]';'$**.a';'$[0 to 1]';'$.b[*]'",
	"decimal":   "DECIMAL;DECIMAL(10,2);DECIMAL(5,0);DECIMAL(20,6);DECIMAL(4,3);DECIMAL(38,12)",
	"fraction":  ";;(1);(3);(6)",
	"collation": "utf8mb4_bin;utf8mb4_0900_as_cs;utf8mb4_general_ci;utf8mb4_0900_ai_ci;utf8mb4_0900_bin;utf8mb4_unicode_ci;utf8mb4_0900_as_ci",
	"side":      "BOTH;LEADING;TRAILING",
	"base":      "2;8;10;16;36;-10",
}

// choosing are the forms that give whatever kind T they are given.
const choosing = `IF({bool}, {T}, {T}); IFNULL({T}, {T}); COALESCE({T}, {T}, {T}); GREATEST({T}, {T}); LEAST({T}, {T}, {T})
	CASE WHEN {bool} THEN {T} END; CASE WHEN {bool} THEN {T} WHEN {bool} THEN {T} ELSE {T} END; CASE {V} WHEN {U} THEN {T} ELSE {T} END`

// forms are the expressions of each kind, parted by semicolons or lines. U and V are one kind throughout a form, and
// T the form's own. A place takes no stranger if it is V or after =, only a column after a point, and only a constant after a quote. A form that
// starts with ! can fail on plain values, or is inexact.
var forms = map[kind]string{
	integer: `({int} {sum} {int}); ({int} * {int}); ({int} + {int} * {int} - {int}); ({exact} DIV {exact}); !({num} DIV {num}); ({int} % {int}); MOD({int}, {n})
		(- {int}); ABS({int}); SIGN({num}); ROUND({int}, {n}); TRUNCATE({int}, {n}); FLOOR({exact}); CEILING({exact}); !CAST({any} AS SIGNED)
		CHAR_LENGTH({str}); !LENGTH({str}); !BIT_LENGTH({bytes}); !ASCII({str}); !ORD({str}); LOCATE({text}, {text}); !LOCATE({'code}, {str}); !LOCATE(CONCAT('p', {text}), {str}, {n}); !LOCATE('e', {str}, {n}); INSTR({str}, {text})
		POSITION({text} IN {text}); (STRCMP({=text}, {=text}) + 0); !(STRCMP({=str}, {=str}) + 0); FIND_IN_SET({text}, {text}); !FIELD({U}, {U}, {U}); !INTERVAL({num}, 0, 2, 10)
		!REGEXP_INSTR({text}, {regexp}); {datepart}({day}); {datepart}({day}); {timepart}({moment}); WEEK({day}, {count}); YEARWEEK({day}, {count})
		EXTRACT({dayunit} FROM {day}); EXTRACT({timeunit} FROM {moment}); !EXTRACT({fields} FROM {.datetime}); DATEDIFF({day}, {day})
		TIMESTAMPDIFF({dayunit}, {day}, {day}); !TIMESTAMPDIFF({timeunit}, {day}, {day}); !UNIX_TIMESTAMP({date}); PERIOD_DIFF(202401, 2311); PERIOD_ADD(202401, {n})
		JSON_LENGTH({json}); JSON_LENGTH({json}, {path}); JSON_DEPTH({json}); !BIT_COUNT({int}); NULLIF({=int}, {=int}); CAST({.bits} AS SIGNED)`,
	unsigned: `!({uint} {sum} {int}); !({int} * {uint}); ({uint} + {uint}); !({uint} DIV {int}); ({uint} % {int}); !CAST({any} AS UNSIGNED); !CRC32({str})
		!({int} & {int}); !({uint} | {int}); !({int} ^ {uint}); !(~{int}); !({int} << {count}); !({int} >> {count}); ROUND({uint}, {n}); ({.bits} + {uint}); ({.bits} & {uint})`,
	decimal: `({dec} {sum} {exact}); ({exact} * {dec}); ({exact} / {exact}); ({dec} / {n}); !({uint} / {exact}); ({dec} % {exact}); (- {dec}); !(- {uint}); ABS({dec})
		ROUND({dec}); ROUND({dec}, {n}); !ROUND({dec}, {int}); TRUNCATE({dec}, {n}); CAST({exact} AS {decimal}); !CAST({any} AS {decimal}); !UNIX_TIMESTAMP({datetime})
		!({exact} / {exact} * 100); !({dec} * (1 - {dec})); NULLIF({.dec}, {num})`,
	double: `({dbl} {sum} {int}); !({dbl} {sum} {num}); !({num} * {dbl}); !({dbl} / {num}); !({num} / {dbl}); !({dbl} % {num}); (- {dbl}); ABS({dbl}); ROUND({dbl})
		!ROUND({dbl}, {n}); !TRUNCATE({dbl}, {n}); FLOOR({dbl}); CEIL({dbl}); !SQRT({num}); !POW({num}, {n}); !EXP({num}); !LN({num}); !LOG10({num}); !LOG2({num})
		!LOG({num}, {num}); !SIN({num}); !COS({num}); !TAN({num}); !ATAN({num}); !ATAN2({num}, {num}); !ASIN({num}); !ACOS({num}); !COT({num}); !DEGREES({num})
		!RADIANS({num}); !CAST({any} AS DOUBLE); !CAST({num} AS FLOAT); !({text} + {num})`,
	truth: `({U} {compare} {U}); ({U} {compare} {U}); ({U} {compare} {U}); ({num} {compare} {num}); ({day} {compare} {day}); ({str} {compare} {text}); !({any} {compare} {any})
		({U} {not}BETWEEN {U} AND {U}); ({U} {not}IN ({U}, {U}, {U})); ({num} {not}IN ({num}, {num})); ({any} IS {not}NULL); ({bool} IS {not}TRUE); ({bool} IS {not}FALSE)
		({bool} AND {bool}); ({bool} OR {bool}); ({bool} XOR {bool}); (NOT {bool}); ({bool} OR {bool} AND NOT {bool}); ISNULL({any})
		(({=int}, {'text}) {compare} ({=int}, {'text})); !(({.text}, {'int}) {compare} ({.text}, {'int})); !(({=int}, {=dec}) {not}IN (({'int}, {'dec}), ({'int}, {'dec}))); ({.bits} {compare} {int})
		({str} {not}LIKE {like}); ({text} LIKE {text}); !({bytes} LIKE {like}); ({text} LIKE 'a|%%' ESCAPE '|'); ({text} {not}REGEXP {regexp}); !REGEXP_LIKE({str}, {regexp}, 'c')
		JSON_VALID({text}); JSON_CONTAINS({json}, {json}); JSON_CONTAINS_PATH({json}, 'one', {path}, {wildpath}); JSON_OVERLAPS({json}, {json}); ({int} MEMBER OF ({json}))`,
	text: `CONCAT({text}, {text}); CONCAT({text}, {.exact}, {day}); NULLIF({.text}, {text}); !CONCAT({any}, {any}); CONCAT_WS({text}, {text}, {text}); UPPER({text}); LOWER({text}); REVERSE({text})
		LEFT({text}, {n}); RIGHT({text}, {int}); SUBSTRING({text}, {n}); SUBSTRING({text}, {int}, {int}); SUBSTR({text} FROM {n} FOR {n}); SUBSTRING_INDEX({text}, {text}, {n})
		TRIM({text}); LTRIM({text}); RTRIM({text}); TRIM({side} {text} FROM {text}); REPLACE({text}, {text}, {text}); INSERT({text}, {n}, {n}, {text})
		LPAD({text}, {n}, {text}); RPAD({text}, {n}, {text}); REPEAT({text}, {n}); SPACE({n}); ELT({int}, {text}, {text}); !MAKE_SET({int}, {text}, {text})
		!EXPORT_SET({int}, 'y', 'n', '', 5); !QUOTE({text}); !HEX({any}); !BIN({int}); !OCT({int}); !CONV(ABS({int}), {base}, {base}); !CONV({int}, 10, {base}); FORMAT({exact}, {n}); !FORMAT({num}, {n})
		MD5({.text}); MD5({'text}); !SHA1({.str}); !SHA2(CONCAT({text}), 256); !TO_BASE64({str}); !CAST({any} AS CHAR); !CAST({any} AS CHAR({nth})); !CONVERT({str} USING utf8mb4)
		!REGEXP_REPLACE({text}, {regexp}, 'x'); REGEXP_SUBSTR({text}, {regexp}); DATE_FORMAT({day}, {layout}); TIME_FORMAT({time}, {clockface}); DAYNAME({day}); MONTHNAME({day})
		!JSON_UNQUOTE({json}); !JSON_TYPE(JSON_EXTRACT({.json}, {path})); !JSON_QUOTE({text}); !JSON_VALUE({json}, {path}); !JSON_UNQUOTE(JSON_EXTRACT({json}, {path}))`,
	collated: `UPPER({collated}); LOWER({collated}); CONCAT({collated}, 'a'); !CONCAT({collated}, {collated}); LEFT({collated}, {n}); TRIM({collated})
		!REPLACE({collated}, 'p', {text}); !({text} COLLATE {collation}); !({text} COLLATE {collation})`,
	bytes: `CAST({text} AS BINARY); !CAST({any} AS BINARY({nth})); CONCAT({bytes}, {bytes}); SUBSTRING({bytes}, {n}, {n}); UPPER({bytes}); REVERSE({bytes})
		UNHEX(HEX({text})); FROM_BASE64(TO_BASE64({text})); !CHAR({int}); LPAD({bytes}, {n}, {bytes})`,
	date: `DATE({day}); CAST({day} AS DATE); !CAST({any} AS DATE); ({date} {sum} INTERVAL {int} {dayunit}); DATE_ADD({date}, INTERVAL {n} {dayunit}); SUBDATE({date}, {n})
		LAST_DAY({day}); MAKEDATE(2024, {int}); FROM_DAYS(739000 + {n}); STR_TO_DATE(DATE_FORMAT({day}, '%d.%m.%Y'), '%d.%m.%Y'); !STR_TO_DATE({parsed})
		CAST(NULLIF({.date}, {date}) AS DATE)`,
	datetime: `CAST({day} AS DATETIME{fraction}); !CAST({any} AS DATETIME{fraction}); ({day} {sum} INTERVAL {int} {timeunit}); DATE_SUB({datetime}, INTERVAL {n} {dayunit})
		DATE_ADD({day}, INTERVAL {compound}); TIMESTAMPADD({dayunit}, {n}, {datetime}); TIMESTAMP({day}); TIMESTAMP({date}, {=time}); ADDTIME({datetime}, {=time}); !ADDTIME({datetime}, {.text})
		SUBTIME({datetime}, '1 2:03:04.5'); FROM_UNIXTIME({int}); !FROM_UNIXTIME({num}); CONVERT_TZ({datetime}, {zone}, {zone})`,
	clock: `TIME({moment}); CAST({moment} AS TIME{fraction}); !CAST({any} AS TIME{fraction}); TIMEDIFF({time}, {time}); TIMEDIFF({datetime}, {datetime}); ADDTIME({time}, {=time})
		SUBTIME({time}, {=time}); SEC_TO_TIME({int}); !SEC_TO_TIME({num}); MAKETIME({int}, {count}, {count}); ({time} {sum} INTERVAL {n} {timeunit})`,
	document: `JSON_EXTRACT({json}, {path}); JSON_EXTRACT({json}, {wildpath}); JSON_EXTRACT({json}, {path}, {path}); JSON_ARRAY({int}, {text}); JSON_ARRAY({.dec}, {'dec}); !JSON_ARRAY({scalar})
		!JSON_OBJECT('k', {scalar}, 'a', {json}); JSON_KEYS({json}); JSON_SET({json}, {path}, {int}); JSON_INSERT({json}, {path}, {text}); JSON_REPLACE({json}, {path}, {json})
		!JSON_REMOVE({=json}, {path}); JSON_ARRAY_APPEND({json}, {path}, {int}); JSON_MERGE_PATCH({json}, {json}); JSON_MERGE_PRESERVE({json}, {json})
		JSON_SEARCH({json}, 'all', {like}); CAST({int} AS JSON); !CAST({scalar} AS JSON)`,
}

func splitForms(all string) []string {
	split := strings.FieldsFunc(all, func(r rune) bool { return r == ';' || r == '\n' })
	for i := range split {
		split[i] = strings.TrimSpace(split[i])
	}
	return split
}
