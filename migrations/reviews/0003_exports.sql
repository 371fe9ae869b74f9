CREATE TABLE `cleanings` (
	`source` text NOT NULL,
	`action` text NOT NULL,
	`reason` text NOT NULL,
	`cases` integer NOT NULL,
	PRIMARY KEY(`source`, `action`, `reason`)
);
--> statement-breakpoint
CREATE TABLE `export_runs` (
	`id` integer PRIMARY KEY NOT NULL,
	`key` text NOT NULL,
	`status` text NOT NULL,
	`stage` text NOT NULL,
	`active_at` integer NOT NULL,
	`version` text,
	`snapshot` text,
	`error` text,
	`tidy` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `one_export_at_a_time` ON `export_runs` (`status`) WHERE status = 'running';--> statement-breakpoint
CREATE TABLE `query_splits` (
	`key` text PRIMARY KEY NOT NULL,
	`split` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `standing_keys` (
	`id` integer PRIMARY KEY NOT NULL,
	`wording` text,
	`queries` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `standing_keys_by_wording` ON `standing_keys` (`wording`) WHERE wording IS NOT NULL;--> statement-breakpoint
CREATE TABLE `test_keys` (
	`id` integer PRIMARY KEY NOT NULL,
	`key` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `test_keys_key_unique` ON `test_keys` (`key`);--> statement-breakpoint
CREATE TABLE `versions` (
	`id` integer PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`folder` text NOT NULL,
	`formats` integer NOT NULL,
	`last_case` integer NOT NULL,
	`summary` text NOT NULL,
	`files` text NOT NULL,
	`withdrawn_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `versions_name_unique` ON `versions` (`name`);--> statement-breakpoint
CREATE TABLE `withdrawals` (
	`id` integer PRIMARY KEY NOT NULL,
	`case_id` integer NOT NULL,
	`withdrawn` integer NOT NULL,
	`author` text NOT NULL,
	`at` integer NOT NULL,
	FOREIGN KEY (`case_id`) REFERENCES `cases`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`author`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `withdrawals_by_case` ON `withdrawals` (`case_id`);