package system

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// Scope is which of a variable's values a statement names.
type Scope uint8

// The scopes. Default reads the session's value if the variable has one, and sets the session's.
const (
	Default Scope = iota
	SessionScope
	GlobalScope
)

// assignments holds the variables that have been set, by name.
type assignments map[string]value.Value

func (a assignments) get(name string) value.Value {
	if v, ok := a[name]; ok {
		return v
	}
	return variables[name].initial
}

// with returns a copy in which a variable is set.
func (a assignments) with(name string, v value.Value) assignments {
	changed := maps.Clone(a)
	changed.set(name, v)
	return changed
}

// set keeps a character set and its collation in step.
func (a assignments) set(name string, v value.Value) {
	a[name] = v
	switch name {
	case "character_set_connection", "character_set_database":
		primary, _ := collation.DefaultFor(v.Text)
		a["collation_"+strings.TrimPrefix(name, "character_set_")] = value.OfText(string(primary))
	case "collation_connection", "collation_database":
		a["character_set_"+strings.TrimPrefix(name, "collation_")] = value.OfText(collation.Name(v.Text).Charset())
	}
}

// Global returns a variable's global value, or NULL if there is no such variable.
func (s *System) Global(name string) value.Typed {
	v, err := findVariable(name)
	if err != nil {
		return value.Typed{Value: value.NullValue, Type: value.NullType}
	}
	return value.Typed{Value: s.globals.Load().get(v.name), Type: v.typ}
}

// Report sets a global variable, unchecked. It is how the server tells its port, hostname, datadir and the like.
func (s *System) Report(name string, v value.Value) {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.globals.Store(new(s.globals.Load().with(name, v)))
}

// Variable returns the value of @@name.
func (s *Session) Variable(scope Scope, name string) (value.Typed, error) {
	v, err := findVariable(name)
	switch {
	case err != nil:
		return value.Typed{}, err
	case scope == GlobalScope && v.only == SessionScope:
		return value.Typed{}, sqlerr.New(sqlerr.WrongVariableUse, "Variable '%s' is a SESSION variable", v.name)
	case scope == SessionScope && v.only == GlobalScope:
		return value.Typed{}, sqlerr.New(sqlerr.WrongVariableUse, "Variable '%s' is a GLOBAL variable", v.name)
	}
	return value.Typed{Value: s.valueOf(scope, v), Type: v.typ}, nil
}

func (s *Session) valueOf(scope Scope, v variable) value.Value {
	if scope == GlobalScope || v.only == GlobalScope {
		return s.system.globals.Load().get(v.name)
	}
	held := s.values.get(v.name)
	if v.name == "timestamp" && held.Float == 0 {
		return value.OfFloat(float64(time.Now().UnixMicro()) / value.MicrosPerSecond)
	}
	return held
}

// SetVariable sets a variable, to its default if v is nil. A bare word such as ON is given as text.
func (s *Session) SetVariable(scope Scope, name string, v *value.Typed) error {
	target, err := findVariable(name)
	if err == nil {
		err = s.maySet(scope, target)
	}
	if err != nil {
		return err
	}
	assigned := target.initial
	if v != nil {
		if assigned, err = target.parse(target.name, *v); err != nil {
			return err
		}
	} else if scope != GlobalScope {
		assigned = s.system.globals.Load().get(target.name)
	}
	switch {
	case target.access == unchanging:
		if only := target.show(s.valueOf(scope, target)); !strings.EqualFold(target.show(assigned), only) {
			return sqlerr.Unsupported("setting %s to anything but '%s'", target.name, only)
		}
	case scope == GlobalScope:
		s.system.Report(target.name, assigned)
	default:
		s.set(target.name, assigned)
	}
	return nil
}

func (s *Session) maySet(scope Scope, v variable) error {
	switch {
	case v.access == nobody:
		return sqlerr.New(sqlerr.WrongVariableUse, "Variable '%s' is a read only variable", v.name)
	case scope == GlobalScope && v.only == SessionScope:
		return sqlerr.New(sqlerr.SessionOnlyVariable, "Variable '%s' is a SESSION variable, so SET GLOBAL cannot set it", v.name)
	case scope == GlobalScope:
		return s.require(Super, "", "")
	case v.only == GlobalScope:
		return sqlerr.New(sqlerr.GlobalOnlyVariable, "Variable '%s' is a GLOBAL variable; use SET GLOBAL", v.name)
	case v.access == inherited:
		return sqlerr.New(sqlerr.ReadOnlyInSession, "SESSION variable '%s' is read-only; use SET GLOBAL", v.name)
	default:
		return nil
	}
}

func (s *Session) set(name string, v value.Value) {
	s.values.set(name, v)
	s.settings = nil
}

// SetNames runs SET NAMES. An empty charset is DEFAULT, and an empty collation is the character set's own.
func (s *Session) SetNames(charset, collationName string) error {
	if charset == "" || strings.EqualFold(charset, "default") {
		charset = collation.Default.Charset()
	}
	if charset = strings.ToLower(charset); collationName == "" && slices.Contains(convertedCharsets, charset) {
		s.setNames(charset, collation.Default)
		return nil
	}
	primary, err := charsetCollation(charset)
	if err != nil {
		return err
	}
	chosen, err := namedCollation(cmp.Or(collationName, string(primary)))
	if err != nil {
		return err
	}
	if chosen.Charset() != primary.Charset() {
		return sqlerr.New(sqlerr.CollationMismatch, "COLLATION '%s' is not valid for CHARACTER SET '%s'", chosen, primary.Charset())
	}
	s.setNames(chosen.Charset(), chosen)
	return nil
}

// convertedCharsets are only for a client's text, which the server turns to and from UTF-8.
var convertedCharsets = []string{"big5", "cp1250", "cp1251", "cp850", "cp852", "cp866", "cp932", "euckr", "gb18030", "gbk", "latin2"}

func (s *Session) setNames(charset string, literals collation.Name) {
	s.set("character_set_client", value.OfText(charset))
	s.set("character_set_results", value.OfText(charset))
	s.set("collation_connection", value.OfText(string(literals)))
}

// Checkpoint returns a function that puts the session's variables back, for a SET that fails part of the way.
func (s *Session) Checkpoint() (restore func()) {
	values, settings := maps.Clone(s.values), s.settings
	return func() { s.values, s.settings = values, settings }
}

// UseDatabase makes @@collation_database and @@character_set_database follow the current database, which may be nil.
func (s *Session) UseDatabase(d *catalog.Database) {
	c := collation.Default
	if d != nil {
		c = cmp.Or(d.Collation, c)
	}
	s.values.set("collation_database", value.OfText(string(c)))
}

// Record gives @@last_insert_id, @@identity, @@warning_count and @@error_count their values after a statement.
func (s *Session) Record(lastInsertID uint64, warnings []Warning) {
	s.values["last_insert_id"] = value.OfInt(int64(lastInsertID))
	s.values["identity"] = value.OfInt(int64(lastInsertID))
	s.values["warning_count"] = number(len(warnings))
	s.values["error_count"] = number(len(errorsAmong(warnings)))
}

func findVariable(name string) (variable, error) {
	v, ok := variables[strings.ToLower(name)]
	if !ok {
		return v, sqlerr.New(sqlerr.UnknownVariable, "Unknown system variable '%.64s'", name)
	}
	return v, nil
}
