package syntax

import (
	"strings"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

var (
	integerSizes = map[string]int{
		"TINYINT": 1, "INT1": 1, "SMALLINT": 2, "INT2": 2, "MEDIUMINT": 3, "MIDDLEINT": 3, "INT3": 3,
		"INT": 4, "INTEGER": 4, "INT4": 4, "BIGINT": 8, "INT8": 8,
	}
	largeLengths = map[string]int64{
		"TINYTEXT": tinyLength, "TEXT": plainLength, "MEDIUMTEXT": mediumLength, "LONGTEXT": longLength,
		"TINYBLOB": tinyLength, "BLOB": plainLength, "MEDIUMBLOB": mediumLength, "LONGBLOB": longLength,
	}
	clockKinds   = map[string]value.Kind{"DATETIME": value.DateTime, "TIMESTAMP": value.Timestamp, "TIME": value.Time}
	spatialTypes = wordSet("GEOMETRY POINT LINESTRING POLYGON MULTIPOINT MULTILINESTRING MULTIPOLYGON GEOMETRYCOLLECTION GEOMCOLLECTION")
)

// columnType reads the type of a column that is in no table.
func (p *parser) columnType(name string) value.Type {
	written := p.writtenType(name)
	if p.accept("COLLATE") {
		written.Charset.Collation = p.lowerWord()
	}
	t, err := written.In(collation.Default)
	if err != nil {
		p.fail(err)
	}
	return t
}

func (p *parser) lowerWord() string { return strings.ToLower(p.word()) }

func (p *parser) writtenType(name string) ColumnType {
	owner := "column '" + name + "'"
	switch word := p.peek().keyword; {
	case integerSizes[word] > 0:
		return p.signed(p.integerType(owner))
	case p.accept("BOOL", "BOOLEAN"):
		return ColumnType{Base: value.Type{Kind: value.Int, Size: 1, Length: 1}}
	case p.accept("DECIMAL", "DEC", "NUMERIC", "FIXED"):
		return p.signed(p.decimalType(owner, value.MaxPrecision))
	case p.sees("FLOAT", "FLOAT4", "FLOAT8", "DOUBLE", "REAL"):
		return p.signed(p.floatType(owner))
	case p.accept("BIT"):
		return ColumnType{Base: p.bitType(owner)}
	case p.accept("DATE"):
		return ColumnType{Base: value.DateType}
	case p.accept("DATETIME", "TIMESTAMP", "TIME"):
		return ColumnType{Base: value.Type{Kind: clockKinds[word], Scale: p.fractionDigits(owner)}}
	case p.accept("YEAR"):
		if p.length(4) != 4 {
			p.fail(sqlerr.New(sqlerr.BadYearWidth, "Invalid display width. Use YEAR instead."))
		}
		return ColumnType{Base: value.Type{Kind: value.Year}}
	case p.accept("JSON"):
		return ColumnType{Base: value.JSONType}
	case spatialTypes[word]:
		p.refuse("spatial types, such as " + word)
		return ColumnType{}
	default:
		return p.stringType(owner)
	}
}

func (p *parser) integerType(owner string) value.Type {
	t := value.Type{Kind: value.Int, Size: integerSizes[p.advance().keyword]}
	if p.width(owner, 0, 255) == 1 && t.Size == 1 {
		t.Length = 1
	}
	return t
}

func (p *parser) bitType(owner string) value.Type {
	t := value.Type{Kind: value.Bit, Length: p.width(owner, 1, 64)}
	if t.Length == 0 {
		p.fail(sqlerr.New(sqlerr.BadColumnSize, "Invalid size for %s.", owner))
	}
	return t
}

func (p *parser) width(owner string, otherwise, most int64) int64 {
	width := p.length(otherwise)
	if width > most {
		p.fail(sqlerr.New(sqlerr.WidthTooBig, "Display width out of range for %s (max = %d)", owner, most))
	}
	return width
}

func (p *parser) floatType(owner string) value.Type {
	const doublePrecisionBits = 53
	word := p.expect("FLOAT", "FLOAT4", "FLOAT8", "DOUBLE PRECISION", "DOUBLE", "REAL")
	if p.sees("(") && p.ahead(2).keyword == "," {
		p.refuse(word + "(M,D), which rounds what it stores; use DECIMAL(M,D) or plain " + word)
	}
	single := word == "REAL" && p.mode.RealAsFloat
	if word == "FLOAT" || word == "FLOAT4" {
		bits := p.length(0)
		if bits > doublePrecisionBits {
			p.fail(sqlerr.New(sqlerr.BadColumnSpecifier, "Incorrect column specifier for %s", owner))
		}
		single = bits <= singlePrecisionBits
	}
	if single {
		return value.Type{Kind: value.Float}
	}
	return value.DoubleType
}

func (p *parser) signed(t value.Type) ColumnType {
	c := ColumnType{Base: t}
	for p.sees("SIGNED", "UNSIGNED", "ZEROFILL") {
		word := p.advance().keyword
		c.Base.Unsigned = c.Base.Unsigned || word != "SIGNED"
		c.ZeroFill = c.ZeroFill || word == "ZEROFILL"
	}
	if c.Base.Kind == value.Int && c.Base.Unsigned {
		c.Base.Length = 0
	}
	return c
}

func (p *parser) stringType(owner string) ColumnType {
	c := ColumnType{Base: value.Type{Kind: value.Text}}
	t := &c.Base
	if p.accept("NATIONAL") || p.sees("NCHAR", "NVARCHAR") {
		c.Charset.Name = "utf8mb3"
	}
	word := p.peek().keyword
	if word == "BINARY" || word == "VARBINARY" || strings.HasSuffix(word, "BLOB") || p.sees("LONG VARBINARY") {
		t.Kind = value.Binary
	}
	switch {
	case p.accept("VARCHAR", "VARCHARACTER", "NVARCHAR", "CHAR VARYING", "CHARACTER VARYING", "NCHAR VARCHAR", "NCHAR VARYING", "VARBINARY"):
		if !p.sees("(") {
			p.unexpected()
		}
		t.Length = p.width(owner, 0, longLength)
	case p.accept("CHAR", "CHARACTER", "NCHAR", "BINARY"):
		t.Layout, t.Length = value.Fixed, p.width(owner, 1, longLength)
	case p.accept("LONG VARBINARY", "LONG VARCHAR", "LONG CHAR VARYING", "LONG"):
		t.Layout, t.Length = value.Large, mediumLength
	case largeLengths[word] > 0:
		t.Layout, t.Length = value.Large, largeLengths[p.advance().keyword]
		if t.Length == plainLength {
			c.Holds = p.width(owner, 0, longLength)
		}
	case p.accept("ENUM"):
		t.Kind, t.Members = value.Enum, enclosed(p, p.member)
	case p.accept("SET"):
		t.Kind, t.Members = value.Set, enclosed(p, p.member)
	default:
		p.unexpected()
	}
	if t.IsText() {
		p.textAttributes(&c)
	}
	return c
}

func (p *parser) member() string { return strings.TrimRight(p.validText(), " ") }

func (p *parser) textAttributes(c *ColumnType) {
	c.ByBytes = p.accept("BINARY")
	switch {
	case p.accept("CHARACTER SET", "CHAR SET", "CHARSET"):
		c.Charset.Name = p.lowerWord()
	case p.accept("ASCII"):
		c.Charset.Name = "latin1"
	case p.accept("BYTE"):
		c.Charset.Name = "binary"
	}
	c.ByBytes = c.ByBytes || p.accept("BINARY")
}
