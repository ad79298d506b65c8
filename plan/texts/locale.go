package texts

import "strings"

// NumberStyle is how a locale writes numbers.
type NumberStyle struct {
	point, separator string
	// group is the size of every group of digits but the last, which has three.
	group int
}

// English is the style of en_US.
var English = NumberStyle{".", ",", 3}

var styles = map[NumberStyle]string{
	English: "ar_AE ar_BH ar_DZ ar_EG ar_IN ar_IQ ar_JO ar_KW ar_LB ar_LY ar_MA ar_OM ar_QA ar_SD ar_SY ar_TN ar_YE " +
		"en_AU en_CA en_GB en_NZ en_PH en_US en_ZA en_ZW es_DO es_GT es_HN es_MX es_NI es_PA es_PE es_PR es_SV es_US " +
		"gu_IN he_IL hi_IN ja_JP ko_KR ms_MY th_TH ur_PK zh_CN zh_HK zh_TW",
	{",", " ", 3}: "bg_BG cs_CZ es_CR et_EE fi_FI lv_LV mk_MK ru_RU sk_SK sv_FI sv_SE",
	{",", ".", 3}: "be_BY da_DK de_BE de_DE de_LU es_AR es_BO es_CL es_CO es_EC es_ES es_PY es_UY es_VE fo_FO hu_HU " +
		"id_ID is_IS lt_LT mn_MN nb_NO no_NO ro_RO ru_UA sq_AL tr_TR uk_UA vi_VN",
	{",", "", 3}:  "ca_ES de_AT el_GR eu_ES fr_BE fr_CA fr_CH fr_FR fr_LU gl_ES hr_HR it_IT nl_BE nl_NL pl_PL pt_BR pt_PT sl_SI",
	{".", "", 3}:  "ar_SA sr_RS",
	{",", "'", 3}: "it_CH rm_CH",
	{".", "'", 3}: "de_CH",
	{".", ",", 2}: "en_IN ta_IN te_IN",
}

// StyleOf returns a locale's style, or English and false.
func StyleOf(locale string) (NumberStyle, bool) {
	for style, locales := range styles {
		for name := range strings.FieldsSeq(locales) {
			if strings.EqualFold(name, locale) {
				return style, true
			}
		}
	}
	return English, false
}

// Write groups the digits of a plain number that has at most places digits after its point, and pads it to that many.
func (s NumberStyle) Write(number string, places int) string {
	digits := strings.TrimPrefix(number, "-")
	whole, fraction, _ := strings.Cut(digits, ".")
	out := []byte(number[:len(number)-len(digits)])
	for i := range len(whole) {
		if left := len(whole) - i; i > 0 && left >= 3 && (left-3)%s.group == 0 {
			out = append(out, s.separator...)
		}
		out = append(out, whole[i])
	}
	if places == 0 {
		return string(out)
	}
	return string(out) + s.point + fraction + strings.Repeat("0", max(places-len(fraction), 0))
}
