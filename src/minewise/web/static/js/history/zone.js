/** The player's time zone, as parameters. The offset serves only where the server does not know the name. */
export const zoneParameters = () => ({
  time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? "",
  zone: `${-new Date().getTimezoneOffset()}`,
});
