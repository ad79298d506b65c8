package web

import (
	_ "embed"
	"net/http"

	"gopkg.in/yaml.v3"
)

//go:embed openapi.yaml
var openAPIText []byte

func (s *Server) openAPI(w http.ResponseWriter, r *http.Request) error {
	var description map[string]any
	if err := yaml.Unmarshal(openAPIText, &description); err != nil {
		return err
	}
	for path, endpoint := range s.endpointPaths(r) {
		description["paths"].(map[string]any)[path] = endpoint
	}
	writeJSON(w, http.StatusOK, description)
	return nil
}
