package syntax

import (
	"strings"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// castType reads the type of a CAST.
func (p *parser) castType() value.Type {
	switch word := p.expect("SIGNED", "UNSIGNED", "DECIMAL", "DEC", "CHAR", "CHARACTER", "NCHAR", "BINARY", "DATE",
		"DATETIME", "TIME", "YEAR", "JSON", "DOUBLE PRECISION", "DOUBLE", "REAL", "FLOAT"); word {
	case "SIGNED", "UNSIGNED":
		p.accept("INTEGER", "INT")
		return value.Type{Kind: value.Int, Size: 8, Unsigned: word == "UNSIGNED"}
	case "DECIMAL", "DEC":
		return p.decimalType("the cast", castPrecision)
	case "BINARY":
		return value.Type{Kind: value.Binary, Length: p.length(-1)}
	case "CHAR", "CHARACTER", "NCHAR":
		t := value.VarChar(p.length(-1))
		if p.accept("CHARACTER SET", "CHAR SET", "CHARSET") {
			return p.inCharset(t, p.word())
		}
		if p.accept("ASCII") {
			return p.inCharset(t, "latin1")
		}
		return t
	case "DATE":
		return value.DateType
	case "DATETIME":
		return value.DateTimeType(p.fractionDigits("the cast"))
	case "TIME":
		return value.Type{Kind: value.Time, Scale: p.fractionDigits("the cast")}
	case "YEAR":
		return value.Type{Kind: value.Year}
	case "JSON":
		return value.JSONType
	default:
		if word == "FLOAT" && p.length(0) <= singlePrecisionBits || word == "REAL" && p.mode.RealAsFloat {
			return value.Type{Kind: value.Float}
		}
		return value.DoubleType
	}
}

const singlePrecisionBits = 24

// length reads a number in parentheses, if there is one.
func (p *parser) length(otherwise int64) int64 {
	if !p.accept("(") {
		return otherwise
	}
	length := p.integer()
	p.expect(")")
	return length
}

// castPrecision is MySQL's limit. A cast may ask for that much, and fails on a value that needs more than Bourse has.
const castPrecision = 65

// decimalType reads what follows DECIMAL. Messages call what has the type owner.
func (p *parser) decimalType(owner string, most int64) value.Type {
	const maxScale, defaultPrecision = 30, 10
	var precision, scale int64
	if p.accept("(") {
		if precision = p.integer(); p.accept(",") {
			scale = p.integer()
		}
		p.expect(")")
	}
	switch {
	case scale > maxScale:
		p.fail(sqlerr.New(sqlerr.ScaleTooBig, "Too big scale %d specified for %s. Maximum is %d.", scale, owner, maxScale))
	case precision > most:
		p.fail(sqlerr.New(sqlerr.PrecisionTooBig, "Too-big precision %d specified for %s. Maximum is %d.", precision, owner, most))
	case scale > precision:
		p.fail(sqlerr.New(sqlerr.ScaleAbovePrecision, "For decimal(M,D), M must be >= D (%s).", owner))
	case precision == 0:
		precision = defaultPrecision
	}
	return value.DecimalType(int(precision), int(scale))
}

func (p *parser) fractionDigits(owner string) int {
	const most = 6
	digits := p.length(0)
	if digits > most {
		p.fail(sqlerr.New(sqlerr.PrecisionTooBig, "Too-big precision %d specified for %s. Maximum is %d.", digits, owner, most))
	}
	return int(digits)
}

// inCharset returns a text type in another character set.
func (p *parser) inCharset(t value.Type, charset string) value.Type {
	if strings.EqualFold(charset, "binary") {
		t.Kind, t.Collation = value.Binary, ""
		return t
	}
	var known bool
	if t.Collation, known = collation.DefaultFor(strings.ToLower(charset)); !known {
		p.fail(sqlerr.New(sqlerr.UnknownCharacterSet, "Unknown character set: '%s'", charset))
	}
	return t
}
