CREATE TABLE `properties` (
	`id` text PRIMARY KEY NOT NULL,
	`names` text NOT NULL,
	`description` text,
	`datatype` text NOT NULL,
	`fetched` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `properties_by_age` ON `properties` (`fetched`);--> statement-breakpoint
CREATE TABLE `replies` (
	`key` text PRIMARY KEY NOT NULL,
	`json` text NOT NULL,
	`expires` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `replies_by_expiry` ON `replies` (`expires`);