CREATE TABLE `entities` (
	`id` text PRIMARY KEY NOT NULL,
	`label` text NOT NULL,
	`description` text,
	`datatype` text
);
--> statement-breakpoint
CREATE TABLE `names` (
	`id` integer PRIMARY KEY NOT NULL,
	`entity` text NOT NULL,
	`name` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `names_by_entity` ON `names` (`entity`);