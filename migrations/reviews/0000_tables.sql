CREATE TABLE `logins` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`email` text NOT NULL,
	`email_verified` integer NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `logins_email_unique` ON `logins` (`email`);--> statement-breakpoint
CREATE TABLE `provider_accounts` (
	`id` text PRIMARY KEY NOT NULL,
	`login_id` text NOT NULL,
	`provider_id` text NOT NULL,
	`account_id` text NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`login_id`) REFERENCES `logins`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `provider_accounts_by_login` ON `provider_accounts` (`login_id`);--> statement-breakpoint
CREATE UNIQUE INDEX `provider_accounts_by_identity` ON `provider_accounts` (`provider_id`,`account_id`);--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` text PRIMARY KEY NOT NULL,
	`login_id` text NOT NULL,
	`token` text NOT NULL,
	`expires_at` integer NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`login_id`) REFERENCES `logins`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sessions_token_unique` ON `sessions` (`token`);--> statement-breakpoint
CREATE INDEX `sessions_by_login` ON `sessions` (`login_id`);--> statement-breakpoint
CREATE INDEX `sessions_by_expiry` ON `sessions` (`expires_at`);--> statement-breakpoint
CREATE TABLE `users` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`role` text DEFAULT 'reviewer' NOT NULL,
	`trusted` integer DEFAULT false NOT NULL,
	`agreed_at` integer,
	`identity` text,
	`tombstone` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `users_identity_unique` ON `users` (`identity`);--> statement-breakpoint
CREATE UNIQUE INDEX `users_tombstone_unique` ON `users` (`tombstone`);--> statement-breakpoint
CREATE INDEX `users_by_name` ON `users` (lower("name"),`id`);--> statement-breakpoint
CREATE TABLE `cases` (
	`id` integer PRIMARY KEY NOT NULL,
	`source` text NOT NULL,
	`source_id` text NOT NULL,
	`text_key` text NOT NULL,
	`start` text NOT NULL,
	`other_queries` text NOT NULL,
	`shape` text NOT NULL,
	`guessed_by` text,
	`model_version` text,
	`model_agrees` integer,
	`confidence` real,
	`reported` text,
	`place` real GENERATED ALWAYS AS (CASE
  WHEN reported = 'wrong' THEN 0 WHEN reported = 'right' THEN 1 WHEN model_version IS NULL THEN 6
  WHEN NOT model_agrees THEN 3 - confidence ELSE 4 + confidence END) VIRTUAL,
	`gold` integer DEFAULT false NOT NULL,
	`state` text NOT NULL,
	`origin` text NOT NULL,
	`licence` text,
	`split` text,
	`accepted` text,
	`reason` text,
	`agreeing` integer DEFAULT 0 NOT NULL,
	`changed_at` integer NOT NULL,
	`answer` text,
	`accepted_text_key` text,
	`corrected` text,
	`votes` integer DEFAULT 0 NOT NULL,
	`wanted` integer,
	`needed` integer,
	`revision` integer DEFAULT 0 NOT NULL,
	`stale_since` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `cases_text_key_unique` ON `cases` (`text_key`);--> statement-breakpoint
CREATE INDEX `cases_in_queue` ON `cases` (`place`) WHERE state IN ('predicted', 'imported', 'reviewing') AND stale_since IS NULL;--> statement-breakpoint
CREATE INDEX `cases_in_filtered_queue` ON `cases` (`state`,`shape`,`source`,`place`) WHERE state IN ('predicted', 'imported', 'reviewing') AND stale_since IS NULL;--> statement-breakpoint
CREATE INDEX `cases_by_state` ON `cases` (`state`);--> statement-breakpoint
CREATE INDEX `cases_by_accepted_text` ON `cases` (`accepted_text_key`) WHERE accepted_text_key IS NOT NULL;--> statement-breakpoint
CREATE INDEX `gold_cases` ON `cases` (`gold`) WHERE gold = 1;--> statement-breakpoint
CREATE INDEX `stale_cases` ON `cases` (`stale_since`) WHERE stale_since IS NOT NULL;--> statement-breakpoint
CREATE INDEX `corrected_cases` ON `cases` (`changed_at`) WHERE corrected IS NOT NULL;--> statement-breakpoint
CREATE INDEX `compared_cases` ON `cases` (`changed_at`) WHERE votes > 1;--> statement-breakpoint
CREATE TABLE `comments` (
	`author` text NOT NULL,
	`key` text NOT NULL,
	`case_id` integer NOT NULL,
	`text` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`author`, `key`),
	FOREIGN KEY (`author`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`case_id`) REFERENCES `cases`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `comments_by_case` ON `comments` (`case_id`,`author`);--> statement-breakpoint
CREATE TABLE `leases` (
	`case_id` integer NOT NULL,
	`reviewer` text NOT NULL,
	`expires` integer NOT NULL,
	PRIMARY KEY(`case_id`, `reviewer`),
	FOREIGN KEY (`case_id`) REFERENCES `cases`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`reviewer`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `leases_by_reviewer` ON `leases` (`reviewer`,`expires`);--> statement-breakpoint
CREATE TABLE `reviewers` (
	`id` text PRIMARY KEY NOT NULL,
	`counts` integer NOT NULL,
	`reviews` integer DEFAULT 0 NOT NULL,
	`until_gold` integer DEFAULT 0 NOT NULL,
	`gold_seen` integer DEFAULT 0 NOT NULL,
	`gold_passed` integer DEFAULT 0 NOT NULL,
	`gold_mended` integer DEFAULT 0 NOT NULL,
	FOREIGN KEY (`id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `reviewers_by_work` ON `reviewers` (`reviews`);--> statement-breakpoint
CREATE TABLE `reviews` (
	`id` integer PRIMARY KEY NOT NULL,
	`case_id` integer NOT NULL,
	`reviewer` text NOT NULL,
	`key` text NOT NULL,
	`ruling` integer NOT NULL,
	`verdict` text NOT NULL,
	`annotation` text,
	`reason` text,
	`answer` text,
	`template_key` text,
	`at` integer NOT NULL,
	FOREIGN KEY (`case_id`) REFERENCES `cases`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`reviewer`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `reviews_by_key` ON `reviews` (`reviewer`,`key`);--> statement-breakpoint
CREATE INDEX `reviews_by_case` ON `reviews` (`case_id`,`reviewer`);--> statement-breakpoint
CREATE INDEX `reviews_by_reviewer` ON `reviews` (`reviewer`);--> statement-breakpoint
CREATE TABLE `retractions` (
	`review_id` integer PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`author` text NOT NULL,
	`at` integer NOT NULL,
	FOREIGN KEY (`review_id`) REFERENCES `reviews`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`author`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `settings` (
	`name` text PRIMARY KEY NOT NULL,
	`value` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sources` (
	`name` text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `standings` (
	`id` integer PRIMARY KEY NOT NULL,
	`case_id` integer NOT NULL,
	`state` text NOT NULL,
	`origin` text NOT NULL,
	`licence` text,
	`split` text,
	`accepted` text,
	`reason` text,
	`agreeing` integer DEFAULT 0 NOT NULL,
	`changed_at` integer NOT NULL,
	FOREIGN KEY (`case_id`) REFERENCES `cases`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `standings_by_case` ON `standings` (`case_id`);--> statement-breakpoint
CREATE TABLE `state_changes` (
	`day` text NOT NULL,
	`state` text NOT NULL,
	`change` integer NOT NULL,
	PRIMARY KEY(`day`, `state`)
);
