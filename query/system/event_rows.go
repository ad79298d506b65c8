package system

import (
	"fmt"
	"slices"
	"time"

	"bourse/catalog"
	"bourse/plan/calendar"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

func (s *Session) eventRows(w World) []row { return s.rowsOfEvents(w, w.Catalog.Events()) }

func (s *Session) rowsOfEvents(w World, events []*catalog.Event) []row {
	events = slices.DeleteFunc(events, func(e *catalog.Event) bool { return !s.has(Event, e.Database, "") })
	return mapped(events, func(e *catalog.Event) row {
		own, readers := e.Zone(), s.Settings().Zone
		starts := wallClock(e.Starts, own)
		return slices.Concat(row{
			catalogName, text(e.Database), text(e.Name), text(e.Definer.User + "@" + e.Definer.Host), text(e.TimeZone), text("SQL"), text(e.Body),
			text(pick(e.Recurs(), "RECURRING", "ONE TIME")), pick(e.Recurs(), null, starts), textOrNull(e.Amount), textOrNull(e.Unit),
			text(e.SQLMode), pick(e.Recurs(), starts, null), wallClock(e.Ends, own), text(pick(e.Disabled, "DISABLED", "ENABLED")),
			text(completion(e)), wallClock(e.Created, readers), wallClock(e.Altered, readers), wallClock(e.Executed, own), text(e.Comment), number(1),
		}, eventCharsets(w, e))
	})
}

func wallClock(t time.Time, zone *time.Location) value.Value {
	return pick(t.IsZero(), null, number(calendar.FromUTC(t.UnixMicro(), zone)))
}

func completion(e *catalog.Event) string { return pick(e.Preserve, "PRESERVE", "NOT PRESERVE") }

func eventCharsets(w World, e *catalog.Event) row {
	return texts(collation.Default.Charset(), string(collation.Default), string(orDefault(w.Catalog.Database(e.Database).Collation)))
}

func (s show) events() (*Result, error) {
	database, err := s.database()
	if err == nil && !IsSystemDatabase(database.Name) {
		err = s.session.require(Event, database.Name, "")
	}
	if err != nil {
		return nil, err
	}
	events := s.world.Catalog.EventsIn(database.Name)
	if s.accept("LIKE") {
		names := wildcards(s.quoted())
		events = slices.DeleteFunc(events, func(e *catalog.Event) bool { return !names.matches(e.Name) })
	}
	return project("EVENTS", s.session.rowsOfEvents(s.world, events), "Db=EVENT_SCHEMA,Name=EVENT_NAME,Definer,Time zone=TIME_ZONE,"+
		"Type=EVENT_TYPE,Execute at=EXECUTE_AT,Interval value=INTERVAL_VALUE,Interval field=INTERVAL_FIELD,Starts,Ends,Status,Originator,"+
		"character_set_client,collation_connection,Database Collation=DATABASE_COLLATION"), s.finish()
}

func (s show) createEvent() (*Result, error) {
	database, name, err := s.managedName()
	if err != nil {
		return nil, err
	}
	e := s.world.Catalog.Event(database, name)
	if e == nil {
		return nil, sqlerr.New(sqlerr.NoSuchEvent, "Unknown event '%s'", name)
	}
	q := s.session.quoter()
	words := clauses{"CREATE DEFINER=" + q.account(e.Definer), "EVENT", q.name(e.Name), "ON SCHEDULE", TimetableText(e.Timetable),
		"ON COMPLETION", completion(e), pick(e.Disabled, "DISABLE", "ENABLE")}
	words.addIf(e.Comment != "", "COMMENT "+quoteText(e.Comment))
	return newResult("Event:64!,sql_mode:520!,time_zone:64!,Create Event:text!,"+routineCharsets,
		append(texts(e.Name, e.SQLMode, e.TimeZone, words.String()+" DO "+e.Body), eventCharsets(s.world, e)...)), s.finish()
}

// managedName reads the name of something whose definition only those with EVENT on its database may see.
func (s show) managedName() (database, name string, err error) {
	database, name = s.qualifiedName()
	if database, err = s.world.orCurrent(database); err == nil {
		err = s.session.require(Event, database, "")
	}
	return database, name, err
}

// TimetableText returns what follows ON SCHEDULE.
func TimetableText(t catalog.Timetable) string {
	shown := func(at time.Time) string { return quoteText(at.In(t.Zone()).Format(time.DateTime)) }
	if !t.Recurs() {
		return "AT " + shown(t.Starts)
	}
	return fmt.Sprintf("EVERY %s %s STARTS %s", t.Amount, t.Unit, shown(t.Starts)) + pick(t.Ends.IsZero(), "", " ENDS "+shown(t.Ends))
}

func (t subject) retentionOption() string {
	r := t.Retention
	zone := pick(r.TimeZone == "SYSTEM" || r.TimeZone == "+00:00", "", " TIME ZONE "+quoteText(r.TimeZone))
	return fmt.Sprintf("RETENTION=%s ON %s%s", quoteText(r.Period), t.session.quoter().name(r.Column), zone)
}
