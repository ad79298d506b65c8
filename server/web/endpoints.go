package web

import (
	"encoding/json"
	"mime"
	"net/http"
	"net/url"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query"
	"bourse/sqlerr"
)

func endpointOf(r *http.Request) catalog.EndpointName {
	if r.PathValue("endpoint") == "" {
		return catalog.EndpointName{}
	}
	return catalog.EndpointName{Database: r.PathValue("database"), Name: r.PathValue("endpoint")}
}

func (s *Server) callEndpoint(w http.ResponseWriter, r *http.Request, c caller) error {
	name, endpoint, err := s.engine.Endpoint(c.account, endpointOf(r))
	if sqlerr.CodeOf(err) == sqlerr.DoesNotExist {
		return &statusError{error: err, status: http.StatusNotFound}
	} else if err != nil {
		return err
	}
	texts, members, err := readArguments(w, r)
	if err != nil {
		return err
	}
	arguments := map[string]value.Typed{}
	for key := range texts {
		arguments[key] = query.TextArgument(texts.Get(key))
	}
	for key, given := range members {
		switch parameter := endpoint.Parameter(key); {
		case texts.Has(key):
			return errGivenTwice(key)
		case isArray(given) && parameter != nil && parameter.Kind != "":
			return badRequest("The parameter '%s' must be one %s, not an array", key, parameter.Kind)
		}
		if arguments[key], err = parameterOf(given); err != nil {
			return err
		}
	}
	options := url.Values{}
	for _, key := range answerOptions {
		if given, found := arguments[key]; found && endpoint.Parameter(key) == nil {
			if delete(arguments, key); !given.Value.Null {
				options.Set(key, value.Format(given.Value, given.Type))
			}
		}
	}
	var request queryRequest
	if err := request.readOptions(options); err != nil {
		return err
	}
	return s.respond(w, r, c, request, func(session *session, client query.Client) (query.Outcome, error) {
		return session.CallEndpoint(session.ctx, name, arguments, request.MaxRows, client)
	})
}

// readArguments returns what the URL and a form hold, and the members of a body that is a JSON object.
func readArguments(w http.ResponseWriter, r *http.Request) (texts url.Values, members map[string]json.RawMessage, err error) {
	body, err := readBody(w, r, maxBodyBytes)
	if err != nil {
		return nil, nil, err
	}
	encoded := r.URL.RawQuery
	// curl calls any body a form.
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType == "application/x-www-form-urlencoded" && !json.Valid(body) {
		encoded += "&" + string(body)
	} else if len(body) > 0 {
		if err := decodeJSON(body, &members); err != nil {
			return nil, nil, err
		}
	}
	texts, err = parseOptions(encoded)
	return texts, members, err
}

// The parts of OpenAPI that describe an endpoint.
type (
	apiPath struct {
		Get apiOperation `json:"get"`
	}
	apiOperation struct {
		Summary     string                  `json:"summary"`
		Description string                  `json:"description,omitempty"`
		Parameters  []apiParameter          `json:"parameters"`
		Responses   map[string]apiReference `json:"responses"`
	}
	apiParameter struct {
		Name        string       `json:"name"`
		In          string       `json:"in"`
		Description string       `json:"description,omitempty"`
		Required    bool         `json:"required"`
		Schema      apiReference `json:"schema"`
	}
	apiReference struct {
		Ref  string `json:"$ref,omitempty"`
		Type string `json:"type,omitempty"`
	}
)

// endpointPaths describes those that a request's caller may call. A stranger sees none.
func (s *Server) endpointPaths(r *http.Request) map[string]apiPath {
	c, err := s.authenticate(r)
	if err != nil {
		return nil
	}
	paths := map[string]apiPath{}
	for _, endpoint := range s.engine.Endpoints(c.account) {
		if !c.mayReach(endpoint.FullName) {
			continue
		}
		get := apiOperation{Summary: "Call " + endpoint.FullName.String(), Description: endpoint.Comment, Responses: map[string]apiReference{
			"200": {Ref: "#/components/responses/Rows"}, "default": {Ref: "#/components/responses/Error"},
		}}
		for _, p := range endpoint.Parameters {
			schema := apiReference{Type: "string"}
			if p.Kind == catalog.NumberParameter {
				schema.Type = "number"
			}
			get.Parameters = append(get.Parameters, apiParameter{Name: p.Name, In: "query", Description: p.Kind, Required: true, Schema: schema})
		}
		if endpoint.Parameter("format") == nil {
			get.Parameters = append(get.Parameters, apiParameter{Name: "format", In: "query", Schema: apiReference{Ref: "#/components/schemas/Format"}})
		}
		paths[endpoint.FullName.Path()] = apiPath{get}
	}
	return paths
}
