package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"unicode/utf8"
)

const (
	maxBodyBytes = 16 << 20
	jsonType     = "application/json"
)

func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	if r.ContentLength > limit {
		return nil, &http.MaxBytesError{Limit: limit}
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, badRequest("The request's body is cut short")
	case err == nil && !utf8.Valid(body):
		return nil, badRequest("The request's body is not UTF-8")
	}
	return bytes.TrimPrefix(body, []byte("\uFEFF")), err
}

func readJSON[Body any](w http.ResponseWriter, r *http.Request, into *Body) error {
	body, err := readBody(w, r, maxBodyBytes)
	if err != nil {
		return err
	}
	return decodeJSON(body, into)
}

// decodeJSON refuses members that it does not know, since a misspelt option would otherwise be ignored.
func decodeJSON[Body any](body []byte, into *Body) error {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return badRequest("The request's %q cannot be a JSON %.40s", mismatch.Field, mismatch.Value)
	}
	if err != nil {
		return badRequest("The request's body is not the JSON object that this route takes (see /openapi.json): %.120s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0 {
		return badRequest("The request's body goes on after its JSON object")
	}
	return nil
}

func writeJSON[Body any](w http.ResponseWriter, status int, body Body) {
	w.Header().Set("Content-Type", jsonType)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // It fails only if the client has left.
}
