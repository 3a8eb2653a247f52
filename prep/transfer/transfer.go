// Package transfer brings files into the study store, takes everything out, and
// keeps several machines in step.
//
// Start at [Import], which has two paths. coach's own exports and backups carry
// uids and the times of edits, and package snapshot merges them. Any other file
// becomes an outline, which package plain merges three ways. Both hand attempts
// to package history.
//
// [Export], [ExportPage] and [Backup] go the other way. [Sync] exchanges exports through a folder.
package transfer
