package web

// Patterns returns those of all the routes.
func Patterns() (patterns []string) {
	for _, route := range new(Server).routes() {
		patterns = append(patterns, route.pattern)
	}
	return patterns
}
