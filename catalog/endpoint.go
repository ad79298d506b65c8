package catalog

import (
	"net/url"
	"slices"
	"strings"
	"time"
)

// Dashboards names the table of the server's own database in which each user keeps rows.
const Dashboards = "dashboards"

// IsDashboards reports whether a name is that table's.
func IsDashboards(database, table string) bool {
	return strings.EqualFold(database, "bourse") && strings.EqualFold(table, Dashboards)
}

// Endpoint is a query that is published over HTTP. Its text has :name where a parameter stands.
type Endpoint struct {
	Name       string      `json:"name"`
	Comment    string      `json:"comment,omitempty"`
	Definition *Definition `json:"definition"`
	// Parameters are in the order of their first use.
	Parameters []EndpointParameter `json:"parameters,omitempty"`
	// Provisional is set if the query binds only with values, so that each call must find the kinds that are missing.
	Provisional bool      `json:"provisional,omitempty"`
	Created     time.Time `json:"created"`
}

// The kinds of an endpoint's parameters. A date may have a time of day.
const (
	TextParameter   = "text"
	NumberParameter = "number"
	DateParameter   = "date"
	TimeParameter   = "time"
)

// Parameter returns the parameter of that name, in any letter case, or nil.
func (e *Endpoint) Parameter(name string) *EndpointParameter {
	if i := slices.IndexFunc(e.Parameters, func(p EndpointParameter) bool { return strings.EqualFold(p.Name, name) }); i >= 0 {
		return &e.Parameters[i]
	}
	return nil
}

// Signature lists the parameters with their kinds.
func (e *Endpoint) Signature() string {
	words := make([]string, len(e.Parameters))
	for i, p := range e.Parameters {
		words[i] = strings.TrimSpace(p.Name + " " + p.Kind)
	}
	return strings.Join(words, ", ")
}

// EndpointParameter is a value that each call gives. Its Kind is empty if the query does not show one.
type EndpointParameter struct {
	Name string `json:"name"`
	Kind string `json:"kind,omitempty"`
}

// EndpointName is an endpoint as grants and tokens name it.
type EndpointName struct {
	Database string `json:"database"`
	Name     string `json:"name"`
}

func (n EndpointName) String() string { return n.Database + "." + n.Name }

// Path returns the endpoint's route.
func (n EndpointName) Path() string {
	return "/api/v1/endpoints/" + url.PathEscape(n.Database) + "/" + url.PathEscape(n.Name)
}

// Is reports whether two names are the same, in any letter case.
func (n EndpointName) Is(other EndpointName) bool {
	return nameOf(n.Database, n.Name) == nameOf(other.Database, other.Name)
}

// Endpoint returns the endpoint of that name, or nil.
func (s *Snapshot) Endpoint(name EndpointName) *Endpoint {
	if d := s.Database(name.Database); d != nil {
		if i := slices.IndexFunc(d.Endpoints, func(e *Endpoint) bool { return name.Is(EndpointName{d.Name, e.Name}) }); i >= 0 {
			return d.Endpoints[i]
		}
	}
	return nil
}
