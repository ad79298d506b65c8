package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"time"

	"bourse/sqlerr"
)

//go:embed portal/index.html portal/assets
var portal embed.FS

// servePortal serves the page and its assets. A browser asks each time whether they have changed.
func servePortal(w http.ResponseWriter, r *http.Request) error {
	name := "portal" + r.URL.Path
	if r.URL.Path == "/" {
		name += "index.html"
	}
	content, err := portal.ReadFile(name)
	if err != nil {
		return refusal(http.StatusNotFound, sqlerr.FileNotFound, "The portal has no such file")
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%.12x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	return nil
}
