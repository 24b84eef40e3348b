package main

/*
#cgo pkg-config: gtk+-3.0
#include <gtk/gtk.h>

static gboolean toPreferDark(GValue *preferDark, GVariant *scheme, gpointer alreadyDark) {
	g_value_set_boolean(preferDark, alreadyDark || g_str_equal(g_variant_get_string(scheme, NULL), "prefer-dark"));
	return TRUE;
}

static gboolean bindColorScheme(gpointer unused) {
	const char *desktop = "org.gnome.desktop.interface", *property = "gtk-application-prefer-dark-theme";
	GSettingsSchemaSource *schemas = g_settings_schema_source_get_default();
	GSettingsSchema *schema = schemas ? g_settings_schema_source_lookup(schemas, desktop, TRUE) : NULL;
	if (schema && g_settings_schema_has_key(schema, "color-scheme")) {
		gboolean dark;
		g_object_get(gtk_settings_get_default(), property, &dark, NULL);
		g_settings_bind_with_mapping(g_settings_new(desktop), "color-scheme", gtk_settings_get_default(), property,
			G_SETTINGS_BIND_GET, toPreferDark, NULL, GINT_TO_POINTER(dark), NULL);
	}
	return G_SOURCE_REMOVE;
}

static void followColorScheme(void) { g_idle_add_full(G_PRIORITY_HIGH, bindColorScheme, NULL, NULL); }
*/
import "C"

// The webview follows GTK 3, which does not know of GNOME's dark style. This ties the two once the window's loop runs.
func init() { C.followColorScheme() }
