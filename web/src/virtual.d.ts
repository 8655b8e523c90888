// The module that build/catalogue.ts makes.
declare module "virtual:catalogue" {
  const listings: import("./engine/types").Listing[];
  export default listings;
}
