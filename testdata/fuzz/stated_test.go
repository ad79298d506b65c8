//go:build services

package fuzz

// stated returns the name of the rule that accounts for all of a difference, if one does.
func (s *servers) stated(o outcome) string {
	return ""
}
