package define

import (
	"cmp"
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"bourse/catalog"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// lockedEvent locks a database, and returns its name and its event of some name, if it has one.
func (d *Definer) lockedEvent(ctx context.Context, name syntax.ObjectName) (database string, event *catalog.Event, err error) {
	if database, err = d.Binder.Qualified(name); err != nil {
		return "", nil, err
	}
	if err := cmp.Or(d.permit(system.Event, database, ""), checkName(name.Name, "event", sqlerr.BadTableName)); err != nil {
		return "", nil, err
	}
	err = d.lock(ctx, func(c *catalog.Snapshot) (ids []int64, _ error) {
		if found := c.Database(database); found != nil {
			database, ids = found.Name, append(ids, found.ID)
		}
		if event = c.Event(database, name.Name); event != nil {
			ids = append(ids, event.ID)
		}
		return ids, nil
	})
	return database, event, err
}

func unknownEvent(name string) error {
	return sqlerr.New(sqlerr.NoSuchEvent, "Unknown event '%s'", name)
}

func (d *Definer) defineEvent(ctx context.Context, s *syntax.DefineEvent) error {
	database, old, err := d.lockedEvent(ctx, s.Name)
	now := d.Binder.Builtins.Now.UTC().Truncate(time.Second)
	event := catalog.Event{ID: d.Statement.NewID(), Database: database, Name: s.Name.Name, Created: now}
	switch {
	case err != nil:
		return err
	case old == nil && s.Alter:
		return unknownEvent(s.Name.Name)
	case old != nil && !s.Alter:
		return d.excuse(sqlerr.New(sqlerr.EventExists, "Event '%s' already exists", s.Name.Name), sqlerr.EventExists, s.IfNotExists)
	case old != nil:
		event = *old
	}
	event.Altered = now
	if err := cmp.Or(d.applyClauses(&event, s), d.renameEvent(ctx, &event, s.RenameTo)); err != nil {
		return err
	}
	if s.Schedule == nil {
		return d.Statement.PutEvent(ctx, &event)
	}
	if event.Timetable, err = d.timetable(ctx, s.Schedule, now); err != nil {
		return err
	}
	if last := cmp.Or(event.Ends, event.Starts); last.Before(now) && (!event.Recurs() || !event.Ends.IsZero()) {
		return d.putPastEvent(ctx, &event, s.Alter)
	}
	return d.Statement.PutEvent(ctx, &event)
}

// applyClauses gives an event all but its name and timetable. It runs as whoever changed it last, as in MySQL.
func (d *Definer) applyClauses(event *catalog.Event, s *syntax.DefineEvent) error {
	if s.Body != "" {
		event.Body, event.Statements, event.SQLMode = s.Body, s.Statements, d.Settings.SQLMode
	}
	if s.Preserve != nil {
		event.Preserve = *s.Preserve
	}
	if s.Enabled != nil {
		event.Disabled = !*s.Enabled
	}
	if s.Comment != nil {
		if event.Comment = *s.Comment; utf8.RuneCountInString(event.Comment) > maxTableComment {
			return sqlerr.New(sqlerr.TableCommentTooLong, "Comment for event '%s' is too long (max = %d)", event.Name, maxTableComment)
		}
	}
	if event.Definer = d.Binder.Account; s.Definer != nil {
		event.Definer = cmp.Or(catalog.Account(*s.Definer), d.Binder.Account)
	}
	if event.Definer != d.Binder.Account {
		return d.Binder.Require(system.Super, "", "")
	}
	return nil
}

func (d *Definer) renameEvent(ctx context.Context, event *catalog.Event, to *syntax.ObjectName) error {
	if to == nil {
		return nil
	}
	database, _, err := d.lockedEvent(ctx, *to)
	if err == nil && database == event.Database && strings.EqualFold(to.Name, event.Name) {
		return sqlerr.New(sqlerr.EventSameName, "Same old and new event name")
	}
	event.Database, event.Name = database, to.Name
	return err
}

func (d *Definer) putPastEvent(ctx context.Context, event *catalog.Event, altered bool) error {
	const past = "Event execution time is in the past"
	switch {
	case event.Preserve:
		if !event.Disabled {
			d.Note(sqlerr.New(sqlerr.EventDisabled, past+". Event has been disabled"))
		}
		event.Disabled = true
		return d.Statement.PutEvent(ctx, event)
	case altered:
		return sqlerr.New(sqlerr.EventNotAltered, past+" and ON COMPLETION NOT PRESERVE is set. The event was not changed. Specify a time in the future.")
	default:
		d.Note(sqlerr.New(sqlerr.EventNotCreated, past+" and ON COMPLETION NOT PRESERVE is set. The event was dropped immediately after creation."))
		return d.Statement.Catalog().RequireDatabase(event.Database)
	}
}

func (d *Definer) dropEvent(ctx context.Context, s *syntax.DropEvent) error {
	_, event, err := d.lockedEvent(ctx, s.Name)
	switch {
	case err != nil:
		return err
	case event != nil:
		return d.Statement.RemoveEvent(ctx, event)
	case !s.IfExists:
		return unknownEvent(s.Name.Name)
	}
	d.Note(sqlerr.New(sqlerr.DoesNotExist, "Event %s does not exist", s.Name.Name))
	return nil
}
