import { describe } from 'vitest';
import { rulesTour } from './rulesTour';
import { sharingTour } from './sharingTour';
import { touring } from './touring';

// Two tours share an editor, which is slow to start.
describe('other agents and machines', () => {
  let opened;
  const tour = touring(async (given) => {
    opened = given;
    for (const view of ['Rules', 'This Project']) await tour.toggleView(view);
  });
  describe('rules', () => rulesTour(tour, () => opened));
  describe('one memory', () => sharingTour(tour, () => opened));
});
