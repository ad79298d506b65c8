package web

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/query"
	"bourse/query/syntax"
	"bourse/server/web/render"
	"bourse/storage"
)

const maxWatched = 100

// watchList is what one stream of notices is about.
type watchList struct {
	Database  string   `json:"database"`
	Queries   []string `json:"queries"`
	Relations []string `json:"relations"`
}

func (s *Server) notices(w http.ResponseWriter, r *http.Request, c caller) error {
	options := r.URL.Query()
	list := watchList{options.Get("database"), options["query"], options["relation"]}
	if r.Method == http.MethodPost {
		if err := readJSON(w, r, &list); err != nil {
			return err
		}
	}
	queries := slices.Clone(list.Queries)
	for _, relation := range list.Relations {
		queries = append(queries, "SELECT * FROM "+strings.Replace(texts.QuoteName(relation), ".", "`.`", 1))
	}
	if len(queries) == 0 || len(queries) > maxWatched {
		return badRequest("Name 1 to %d relations or queries to watch, as in ?relation=market.bars", maxWatched)
	}
	return s.serveEvents(w, r, c, func(stream *eventStream) error {
		if list.Database != "" {
			if err := stream.session.Use(list.Database); err != nil {
				return err
			}
		}
		return stream.session.Notify(stream.session.ctx, queries, noticeStream{stream, list})
	})
}

// noticeStream is a query.NoticeReader of its list's queries, and then its relations.
type noticeStream struct {
	*eventStream
	list watchList
}

func (n noticeStream) Ready(watched []query.Watched) error {
	type status struct {
		Live  bool     `json:"live"`
		Error *failure `json:"error,omitempty"`
	}
	all := make([]status, len(watched))
	for i, w := range watched {
		if all[i].Live = w.Live; w.Fault != nil {
			all[i].Error = new(failureOf(w.Fault))
		}
	}
	return sendEvent(n.eventStream, "ready", map[string][]status{"queries": all[:len(n.list.Queries)], "relations": all[len(n.list.Queries):]})
}

func (n noticeStream) Changed(positions []int) error {
	if len(positions) == 0 {
		return n.idle()
	}
	changed := struct {
		Queries   []int    `json:"queries"`
		Relations []string `json:"relations"`
	}{[]int{}, []string{}}
	for _, position := range positions {
		if position < len(n.list.Queries) {
			changed.Queries = append(changed.Queries, position)
		} else {
			changed.Relations = append(changed.Relations, n.list.Relations[position-len(n.list.Queries)])
		}
	}
	return sendEvent(n.eventStream, "changed", changed)
}

func (s *Server) changes(w http.ResponseWriter, r *http.Request, c caller) error {
	var snapshot bool
	if err := readSwitch(r.URL.Query(), "snapshot", &snapshot); err != nil {
		return err
	}
	name := syntax.ObjectName{Database: r.PathValue("database"), Name: r.PathValue("name")}
	return s.serveEvents(w, r, c, func(stream *eventStream) error {
		// EventSource reconnects by itself, and what happened meanwhile is not kept.
		rows := &rowStream{eventStream: stream, reconnected: r.Header.Get("Last-Event-ID") != ""}
		return stream.session.FollowRows(stream.session.ctx, name, snapshot, rows)
	})
}

// rowStream is a query.RowReader.
type rowStream struct {
	*eventStream
	fields      []storage.Field
	reconnected bool
}

func (r *rowStream) Ready(columns []query.Column) error {
	if r.reconnected {
		if err := r.Resync("the connection was broken"); err != nil {
			return err
		}
	}
	r.fields, r.reconnected = fieldsOf(columns), false
	r.out.add("id: 1\n")
	return sendEvent(r.eventStream, "ready", map[string][]render.Column{"columns": render.ColumnsOf(r.fields)})
}

func (r *rowStream) Snapshot(rows [][]value.Value) error {
	if err := r.session.CountRows(int64(len(rows))); err != nil {
		return err
	}
	return sendEvent(r.eventStream, "snapshot", map[string][][]json.RawMessage{"rows": cellsOf(r.fields, rows)})
}

func (r *rowStream) Changed(inserted, deleted [][]value.Value) error {
	if len(inserted)+len(deleted) == 0 {
		return r.idle()
	}
	if err := r.session.CountRows(int64(len(inserted) + len(deleted))); err != nil {
		return err
	}
	return sendEvent(r.eventStream, "change", map[string][][]json.RawMessage{"inserted": cellsOf(r.fields, inserted), "deleted": cellsOf(r.fields, deleted)})
}

func (r *rowStream) Resync(reason string) error {
	return sendEvent(r.eventStream, "resync", map[string]string{"reason": reason})
}

func fieldsOf(columns []query.Column) []storage.Field {
	fields := make([]storage.Field, len(columns))
	for i, column := range columns {
		fields[i] = column.Field
	}
	return fields
}

func cellsOf(fields []storage.Field, rows [][]value.Value) [][]json.RawMessage {
	cells := make([][]json.RawMessage, len(rows))
	for i, row := range rows {
		for j, v := range row {
			cells[i] = append(cells[i], render.AppendJSON(nil, v, fields[j].Type))
		}
	}
	return cells
}
