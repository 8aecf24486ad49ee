/**
 * A copy of an object, of the same class, with some of its fields changed.
 * @template {object} Thing
 * @param {Thing} thing
 * @param {object} changes
 * @returns {Thing}
 */
export const changed = (thing, changes) =>
  Object.assign(Object.create(Object.getPrototypeOf(thing)), thing, changes);
